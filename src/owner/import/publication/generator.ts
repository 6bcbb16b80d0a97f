/** What a site generator's configuration says of which source files become pages. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import ignore from 'ignore';
import picomatch from 'picomatch';
import { z } from 'zod';
import { flatten, parseSettings, type Matter } from '../readers/front-matter.ts';
import { readIfThere, type PathRule } from './access.ts';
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
const HUGO_TEMPLATES = ['archetypes', 'layouts', 'themes'];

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

function readConfig(root: string, names: string[]): unknown {
  const name = names.find((each) => existsSync(join(root, each)));
  // MkDocs has tags of Python's, which mean nothing here.
  const text = name && readIfThere(join(root, name)).replace(/!(!python\S*|ENV)/g, '');
  return (text && parseSettings(text, name.endsWith('.toml') ? 'toml' : 'yaml', name)) || {};
}

/** Jekyll takes an entry as the start of a path, or as a pattern whose `*` also matches a slash. */
function jekyllMatches(entry: string, path: string): boolean {
  const pattern = entry.replace(/^\//, '');
  return pattern !== '' && (path.startsWith(pattern) || picomatch.isMatch(path, pattern, { bash: true, dot: true }));
}

/** The values that a Hugo `cascade` gives a page. Those with a target go only to the pages that it names. */
function cascaded(data: unknown, path: string): [string, string][] {
  const page = {
    path: `/${path.replace(/^content\//, '').replace(/(^|\/)_?index\.[^/]*$|\.\w+$/, '')}`.toLowerCase(),
    kind: /(^|\/)_index\.[^/]*$/.test(path) ? 'section' : 'page',
    environment: 'production',
  };
  return (cascadeSchema.safeParse(data).data?.cascade ?? []).toReversed().flatMap((values) => {
    const matter = flatten(values);
    const applies = Object.entries(page).every(([key, value]) =>
      picomatch.isMatch(value, matter.get(`target.${key}`) || value),
    );
    return applies ? [...matter] : [];
  });
}

export class Generator {
  /** The folder of its built site, if that is there. */
  readonly output?: string;
  readonly leniency: Leniency;
  private readonly jekyll: z.output<typeof jekyllSchema>;
  private readonly hugo: unknown;
  private readonly isHugo: boolean;
  private readonly isEleventy: boolean;
  private readonly ignored: ReturnType<typeof ignore>;

  constructor(private readonly root: string) {
    const names = readdirSync(root);
    this.output = OUTPUTS.find(
      ([config, folder]) => names.some((name) => config.test(name)) && existsSync(join(root, folder, 'index.html')),
    )?.[1];
    this.jekyll = jekyllSchema.parse({
      ...(readConfig(root, ['_config.yml', '_config.yaml', '_config.toml']) as object),
    });
    // The owner may have named the site's folder, or only the one that holds its pages.
    const site = ['content', 'docs'].includes(basename(root)) && !names.includes('mkdocs.yml') ? dirname(root) : root;
    this.isHugo = names.includes('content') && HUGO_CONFIGS.some((name) => existsSync(join(root, name)));
    this.isEleventy = names.some((name) => name.includes('eleventy'));
    this.hugo = existsSync(join(site, 'content')) ? readConfig(site, HUGO_CONFIGS) : {};
    const isOn = (config: unknown, key: string): boolean => flatten(config).get(key) === 'true';
    this.leniency = {
      future: isOn(this.jekyll, 'future') || isOn(this.hugo, 'buildfuture'),
      expired: isOn(this.hugo, 'buildexpired'),
    };
    const mkdocs = readConfig(site, ['mkdocs.yml', 'mkdocs.yaml']) as Record<string, unknown>;
    const patterns = [mkdocs.exclude_docs, mkdocs.draft_docs, readIfThere(join(root, '.eleventyignore'))];
    this.ignored = ignore().add(patterns.filter((each) => typeof each === 'string').join('\n'));
  }

  readonly rule: PathRule = (path, isFolder) => {
    if (path === this.output) return 'it is the built site';
    if (this.isHugo && HUGO_TEMPLATES.includes(path)) return 'it holds templates';
    const whole = path + (isFolder ? '/' : '');
    const { exclude, include } = this.jekyll;
    const isExcluded = exclude.some((entry) => jekyllMatches(entry, whole)) && !include.includes(path);
    const isIgnored = [whole, whole.replace(/^docs\/(?=.)/, '')].some((each) => this.ignored.ignores(each));
    return isExcluded || isIgnored ? 'the generator’s settings exclude it' : undefined;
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
    const scoped = this.jekyll.defaults.filter(
      ({ scope }) => (!scope?.path || jekyllMatches(scope.path, path)) && (scope?.type || type) === type,
    );
    return new Map([
      ...scoped.flatMap(({ values }) => [...flatten(values)]),
      ...cascaded(this.hugo, path),
      ...folders.flatMap((folder) => [
        ...cascaded(indexes.get(`${folder}_index`), path),
        // In Hugo, the files beside an `index` are parts of that page.
        ...[...flatten(indexes.get(`${folder}index`))].filter(
          ([key]) => key === 'headless' || (this.isHugo && folder !== 'content/'),
        ),
        ...this.folderData(folder),
      ]),
    ]);
  }

  /** Eleventy's data file for a folder has the folder's name. */
  private folderData(folder: string): Matter {
    const names = this.isEleventy
      ? ['json', '11tydata.json'].map((type) => `${folder}${posix.basename(folder)}.${type}`)
      : [];
    return flatten(readConfig(this.root, names));
  }
}
