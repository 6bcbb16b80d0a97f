/** What a site generator's configuration says of which source files become pages. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import ignore from 'ignore';
import picomatch from 'picomatch';
import { z } from 'zod';
import { flatten, parseSettings, type Matter } from '../readers/front-matter.ts';
import { matchesPattern, readIfThere, type PathRule } from './access.ts';
import type { Leniency } from './page-status.ts';

/** Each generator's configuration file, and the folder that it builds into by default. */
const OUTPUTS: [RegExp, string][] = [
  [/^(_config\.ya?ml|\.eleventy\.js|eleventy\.config\.\w+)$/, '_site'],
  [/^(hugo\.\w+|config\.toml|gatsby-config\.\w+)$/, 'public'],
  [/^mkdocs\.ya?ml$/, 'site'],
  [/^docusaurus\.config\.\w+$/, 'build'],
  [/^(astro|vite)\.config\.\w+$/, 'dist'],
  [/^pelicanconf\.py$/, 'output'],
];
const HUGO_CONFIGS = ['hugo', 'config', 'config/_default/hugo', 'config/_default/config'].flatMap((name) =>
  ['toml', 'yaml', 'yml', 'json'].map((type) => `${name}.${type}`),
);
const ELEVENTY_CONFIGS = ['.eleventy.js', ...['js', 'mjs', 'cjs'].map((type) => `eleventy.config.${type}`)];
const TEMPLATE_FOLDERS = ['_includes', '_layouts', 'layouts', 'src/_includes'];

const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item)).catch([]);
const map = z.record(z.string(), z.unknown());
const jekyllSchema = z.looseObject({
  exclude: list(z.string()),
  include: list(z.string()),
  defaults: list(
    z.looseObject({
      scope: z.looseObject({ path: z.string().catch(''), type: z.string().catch('') }).optional(),
      values: z.unknown(),
    }),
  ),
});
const cascadeSchema = z.looseObject({ cascade: list(map) });
const hugoSchema = z.looseObject({ ignorefiles: list(z.string()), disablelanguages: list(z.string()) });

function readConfig(root: string, names: string[]): unknown {
  const name = names.find((each) => existsSync(join(root, each)));
  // MkDocs has tags of Python's, which mean nothing here.
  const text = name && readIfThere(join(root, name)).replace(/!(!python\S*|ENV)/g, '');
  return (
    (text &&
      parseSettings(text, name.endsWith('.toml') ? 'toml' : /\.([cm]?js|py)$/.test(name) ? 'code' : 'yaml', name)) ||
    {}
  );
}

/** Jekyll takes an entry as the start of a path, or as a pattern whose `*` also matches a slash. */
function jekyllMatches(entry: string, path: string): boolean {
  const pattern = entry.replace(/^\//, '');
  return pattern !== '' && (path.startsWith(pattern) || picomatch.isMatch(path, pattern, { bash: true, dot: true }));
}

/** The values that a Hugo `cascade` gives a page. Those with a target go only to the pages that it names. */
function cascaded(data: unknown, path: string, lang: string): [string, string][] {
  const page = {
    path: `/${path.replace(/^content\//, '').replace(/(^|\/)_?index\.[^/]*$|\.\w+$/, '')}`.toLowerCase(),
    kind: /(^|\/)_index\.[^/]*$/.test(path) ? 'section' : 'page',
    environment: 'production',
    lang,
  };
  return (cascadeSchema.safeParse(data).data?.cascade ?? []).toReversed().flatMap((values) => {
    const matter = flatten(values);
    const applies = Object.entries(page).every(([key, value]) =>
      picomatch.isMatch(value, matter.get(`target.${key}`) || value),
    );
    return applies ? [...matter] : [];
  });
}

/** The language in a Hugo page's name, or of the folder that it is in. */
function languageOf(path: string): string | undefined {
  return /\.([a-z]{2}(?:-\w+)?)\.\w+$/.exec(path)?.[1] ?? /^(?:content\/)?([a-z]{2}(?:-\w+)?)\//.exec(path)?.[1];
}

export class Generator {
  /** The folder of its built site, if that is there. */
  readonly output?: string;
  /** Where the configuration says that the site is. */
  readonly address?: string;
  /** What the configuration calls the site. */
  readonly siteName?: string;
  readonly leniency: Leniency;
  /** The text of each template, by its path. A menu's links are often there. */
  readonly templates = new Map<string, string>();
  private readonly jekyll: z.output<typeof jekyllSchema>;
  private readonly isJekyll: boolean;
  private readonly hugo?: z.output<typeof hugoSchema>;
  private readonly pelican: Matter;
  private readonly eleventy?: Matter;
  private readonly ignored: ReturnType<typeof ignore>;
  /** The only folders that it takes pages and files from, where that is known. */
  private readonly inputs?: string[];

  constructor(private readonly root: string) {
    const names = readdirSync(root);
    const has = (config: RegExp): boolean => names.some((name) => config.test(name));
    this.output = OUTPUTS.find(([config, folder]) => has(config) && existsSync(join(root, folder, 'index.html')))?.[1];
    this.jekyll = jekyllSchema.parse({
      ...(readConfig(root, ['_config.yml', '_config.yaml', '_config.toml']) as object),
    });
    this.isJekyll = has(/^_config\./) && !names.includes('source');
    // The owner may have named the site's folder, or only the one that holds its pages.
    const site = ['content', 'docs'].includes(basename(root)) && !names.includes('mkdocs.yml') ? dirname(root) : root;
    if (existsSync(join(site, 'content')) && HUGO_CONFIGS.some((name) => existsSync(join(site, name)))) {
      const entries = Object.entries(readConfig(site, HUGO_CONFIGS) as Record<string, unknown>);
      this.hugo = hugoSchema.parse(Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value])));
    }
    this.pelican = flatten(readConfig(site, ['pelicanconf.py']));
    if (has(/eleventy/)) this.eleventy = flatten(readConfig(root, ELEVENTY_CONFIGS));
    const jekyll = flatten(this.jekyll);
    const hugo = flatten(this.hugo);
    this.leniency = {
      future: [jekyll.get('future'), hugo.get('buildfuture')].includes('true'),
      expired: hugo.get('buildexpired') === 'true',
    };
    this.address = hugo.get('baseurl') ?? ((jekyll.get('url') ?? '') + (jekyll.get('baseurl') ?? '') || undefined);
    const mkdocs = readConfig(site, ['mkdocs.yml', 'mkdocs.yaml']) as Record<string, unknown>;
    this.siteName = [
      jekyll.get('title'),
      hugo.get('title'),
      flatten(mkdocs).get('site_name'),
      this.pelican.get('sitename'),
    ].find(Boolean);
    const patterns = [
      mkdocs.exclude_docs,
      mkdocs.draft_docs,
      readIfThere(join(root, '.eleventyignore')).replace(/^\.\//gm, '/'),
    ];
    this.ignored = ignore().add(patterns.filter((each) => typeof each === 'string').join('\n'));

    const inputs = [
      has(/^(hugo\.\w+|config\.toml)$/) && this.hugo ? [hugo.get('contentdir') ?? 'content', 'static'] : [],
      has(/^pelicanconf\.py$/) ? (this.pelican.get('path') ?? 'content') : [],
      has(/^mkdocs\.ya?ml$/) ? (flatten(mkdocs).get('docs_dir') ?? 'docs') : [],
      has(/^astro\.config\./) ? ['src', 'public'] : [],
      this.eleventy?.get('input') ?? [],
    ].flatMap((folders) => [folders].flat().map((folder) => posix.normalize(folder).split('/')[0] ?? ''));
    if (names.includes(inputs[0] ?? '')) this.inputs = inputs;
    for (const folder of TEMPLATE_FOLDERS.filter((each) => existsSync(join(root, each))))
      for (const name of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }))
        if (/\.(html|md|njk|liquid)$/.test(name))
          this.templates.set(`${folder}/${name}`, readIfThere(join(root, folder, name)));
  }

  readonly rule: PathRule = (path, isFolder) => {
    if (path === this.output) return 'it is the built site';
    if (this.inputs?.includes(path.split('/')[0] ?? '') === false)
      return path.startsWith('.') ? undefined : 'the generator does not read it';
    const whole = path + (isFolder ? '/' : '');
    const { exclude, include } = this.jekyll;
    const { ignorefiles = [], disablelanguages = [] } = this.hugo ?? {};
    const isExcluded = [
      // Jekyll takes no post whose name has no date.
      !isFolder && this.isJekyll && /(^|\/)_posts\/(.*\/)?(?!\d+-\d+-\d+-)[^/]*\.(md|markdown|html)$/.test(path),
      exclude.some((entry) => jekyllMatches(entry, whole)) && !include.includes(path),
      [whole, whole.replace(/^docs\/(?=.)/, '')].some((each) => this.ignored.ignores(each)),
      ignorefiles.some((pattern) => matchesPattern(pattern, posix.join(this.root, whole))),
      disablelanguages.includes(languageOf(whole) ?? ''),
    ];
    return isExcluded.includes(true) ? 'the generator’s settings exclude it' : undefined;
  };

  /** Whether Jekyll gives each document of the collection a page. */
  isOutput(collection: string): boolean {
    return flatten(this.jekyll).get(`collections.${collection.toLowerCase()}.output`) === 'true';
  }

  /**
   * The settings that a page has unless it says otherwise. `indexes` holds the front matter of the `index` and `_index`
   * pages, by their paths without the ending.
   */
  defaultsFor(path: string, indexes: Map<string, unknown>): Matter {
    const folders = path.split('/').map((_, at, steps) =>
      steps
        .slice(0, at)
        .map((step) => `${step}/`)
        .join(''),
    );
    const type = /(?:^|\/)_([^/]+)\//.exec(path)?.[1] ?? 'pages';
    // Jekyll lets the scope with the longest path win.
    const scoped = this.jekyll.defaults
      .filter(({ scope }) => (!scope?.path || jekyllMatches(scope.path, path)) && (scope?.type || type) === type)
      .sort((a, b) => (a.scope?.path.length ?? 0) - (b.scope?.path.length ?? 0));
    const lang = languageOf(path) ?? flatten(this.hugo).get('defaultcontentlanguage') ?? 'en';
    const isBundle = (folder: string): boolean => !!this.hugo && !['', 'content/'].includes(folder);
    return new Map([
      ...[...this.pelican].filter(([key]) => key === 'status'),
      ...scoped.flatMap(({ values }) => [...flatten(values)]),
      ...cascaded(this.hugo, path, lang),
      ...folders.flatMap((folder) => [
        ...cascaded(indexes.get(`${folder}_index`), path, lang),
        // In Hugo, the files beside an `index` are parts of that page.
        ...[...flatten(indexes.get(`${folder}index`))].filter(([key]) => key === 'headless' || isBundle(folder)),
        ...this.dataOf(folder + posix.basename(folder)),
      ]),
      ...this.dataOf(path.replace(/\.\w+$/, '')),
    ]);
  }

  /** Eleventy's data file for a page or a folder has that one's name. */
  private dataOf(name: string): Matter {
    const types = this.eleventy ? ['11tydata.js', '11tydata.cjs', '11tydata.mjs', '11tydata.json', 'json'] : [];
    return flatten(
      readConfig(
        this.root,
        types.map((type) => `${name}.${type}`),
      ),
    );
  }
}
