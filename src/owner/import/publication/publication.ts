/** The one rule for a folder that is imported: Scout takes only what the site publishes, or the owner has named. */
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { isNeverContent, isUnpublished, listFiles, readSourceFile } from '../../files/files.ts';
import type { Exclusions } from '../document/exclusions.ts';
import { formatOf, isPage, isSheet } from '../document/formats.ts';
import type { SourceFile } from '../document/reading.ts';
import { looseText } from '../document/text.ts';
import { docusaurusPaths } from '../versions.ts';
import { gitRule, htaccessRule, readIfThere, robotsTest, type PathRule } from './access.ts';
import { API_NAME, apiAddresses, isOpenApi } from './api-files.ts';
import { Generator } from './generator.ts';
import { fileFinder, linkedFiles, withoutComments } from './links.ts';
import { reasonToWithhold, settingsOf } from './page-status.ts';
import { redirectsOfFolder } from './redirects.ts';

export interface Choices {
  /** It is passed over, so that a site may hold its own package. */
  packageFolder: string;
  base?: string;
  exclusions: Exclusions;
  /** `include` in scout.yaml. */
  inclusions: Exclusions;
  /** The sheets and documents that an earlier import took with no link to them. */
  kept: string[];
  /** An earlier import found pages. */
  wasSite: boolean;
}

export interface Selection {
  files: SourceFile[];
  /** From the generator's settings. */
  siteName?: string;
  /** Where the site's root may redirect to, likeliest first. */
  redirects?: string[];
  /** Sheets that are left out. They are looked at only to see whether `exclude` names a column of theirs. */
  unlinked: SourceFile[];
  /** Every path that no rule kept out, whatever its type. */
  paths: string[];
  notes: string[];
}

/** Files that sit among a site's pages and are not meant for its visitors. */
const isTechnical = picomatch([
  '{robots,humans,ads,llms,llms-full,security,requirements}.txt',
  '{,*/}404{.*,}',
  '500{.*,}',
  '**/*.LICENSE.txt',
]);
const isPrivate = picomatch(['**/{private,internal,vendor}', '**/{todo,todos}.{md,txt}'], { nocase: true });
/** Only capitals match, here and below, so a site's own `agents.md` or `security.md` is still imported. */
const isForAssistants = picomatch('**/{AGENTS,CLAUDE,CLAUDE.local,GEMINI}.md');
const REPOSITORY_DOC =
  /^(CHANGELOG|CONTRIBUT[A-Z]+|LICEN[SC]E|COPYING|NOTICE|AUTHORS|MAINTAINERS|GOVERNANCE|SECURITY|SUPPORT|CODE[-_]OF[-_]CONDUCT|(ISSUE|PULL_REQUEST)_TEMPLATE)S?([-_.][^/]*)?$/;
const README = /^readme(\.[^/]*)?$/i;
const REPOSITORY_MARKS =
  '.git .github .gitignore package.json Gemfile _config.yml mkdocs.yml hugo.toml config.toml'.split(' ');
const OTHER_DOCUMENT = /\.(doc|odt|ods|rtf|xls|pptx?|pages|numbers|rst|adoc|php|njk|astro)$/i;
/** Pages that Scout cannot read, which make a folder a site all the same. */
const OTHER_PAGE = /\.(rst|adoc|php|aspx?|jsp|njk|liquid|erb|hbs|astro|vue|svelte|[jt]sx)$/i;
/** A folder that may be a Jekyll collection. */
const COLLECTION =
  /^_(?!(?:site|layouts|includes|data|sass|plugins|drafts|assets|astro|next|static|build)$)(\w[\w-]*)$/;

/** A reason that goes without saying, as for a dotfile. */
const UNSAID = '';
const UNUSED_COLLECTION = 'no page shows it';
const FOR_DEVELOPERS = 'it is for a repository’s developers';
const MAX_LISTED = 20;

/** A site's other JSON and YAML files are its configuration. */
function isContent(path: string): boolean {
  const format = formatOf(path);
  return format === 'data' ? /(^|[^a-z])(resume|cv)[^/]*$/i.test(path) : format !== undefined;
}

export class Publication {
  private readonly generator: Generator;
  private readonly rules: PathRule[];
  private readonly isDisallowed: (path: string) => boolean;
  /** The reason for each path that is left out. */
  private readonly left = new Map<string, string>();
  private readonly onHome = new Set<string>();
  /** The collections that the site publishes, by folder, each with the page that shows it if it has no pages of its own. */
  private readonly collections = new Map<string, SourceFile['shownIn']>();

  constructor(
    private readonly root: string,
    private readonly choices: Choices,
  ) {
    this.generator = new Generator(root);
    this.isDisallowed = robotsTest(root, choices.base);
    this.rules = [
      this.generator.rule,
      (path, isFolder) => {
        if (isFolder && COLLECTION.test(path) && isUnpublished(path))
          return this.collections.has(path) ? undefined : UNUSED_COLLECTION;
        return isNeverContent(path) || isTechnical(path) || (isUnpublished(path) && /(^|\/)_[^/]*$/.test(path))
          ? UNSAID
          : undefined;
      },
      (path) =>
        isPrivate(path) || (isUnpublished(path) && !/(^|\/)[._][^/]*$/.test(path))
          ? 'its name marks it as not for visitors'
          : undefined,
      (path) => (REPOSITORY_DOC.test(path) || isForAssistants(path) ? FOR_DEVELOPERS : undefined),
      gitRule(root),
      (path, isFolder) => (!isFolder && this.isDisallowed(path) ? 'robots.txt disallows it' : undefined),
      htaccessRule(root),
    ];
  }

  async select(): Promise<Selection> {
    let paths = await this.walk();
    let pages = await this.readPages(paths);
    if (this.findCollections(pages)) pages = await this.readPages((paths = await this.walk()));
    const others = paths.filter((path) => isContent(path) && !isPage(path));
    const { base, inclusions, exclusions, kept, wasSite } = this.choices;
    const texts = new Map([
      ...pages.map(({ path, bytes }) => [path, looseText(bytes)] as const),
      ...this.generator.templates,
    ]);
    const roots = [base, this.generator.address].flatMap((each) => each ?? []);
    const linked = linkedFiles(texts, others, roots);
    // A folder of nothing but documents is the owner's own choice of them.
    const isSite =
      wasSite ||
      [...paths, ...this.left.keys()].some(
        (path) => OTHER_PAGE.test(path) || (isPage(path) && this.left.get(path) !== FOR_DEVELOPERS),
      );
    const standingOf = (path: string): SourceFile['standing'] => {
      if (linked.has(path)) return 'linked';
      if (inclusions.names(path)) return 'named';
      return !isSite || kept.includes(path) ? 'kept' : undefined;
    };
    const files = [...pages, ...(await this.readApis(pages, paths, roots, standingOf))];
    const unlinked: SourceFile[] = [];
    for (const path of others) {
      const standing = standingOf(path);
      if (standing) files.push({ ...(await this.read(path)), standing });
      else this.left.set(path, 'no page links to it');
      const isWorthALook = !standing && isSheet(path) && exclusions.entries.length > 0;
      if (isWorthALook)
        await this.read(path).then(
          (file) => unlinked.push(file),
          () => undefined,
        );
    }
    const { siteName } = this.generator;
    const redirects = redirectsOfFolder(this.root);
    return { files, unlinked, paths, siteName, redirects, notes: this.describe(paths) };
  }

  /** The OpenAPI files that a page loads, or that have another standing. Only `paths` have passed the rules. */
  private async readApis(
    pages: SourceFile[],
    paths: string[],
    roots: string[],
    standingOf: (path: string) => SourceFile['standing'],
  ): Promise<SourceFile[]> {
    const candidates = paths.filter((path) => formatOf(path) === 'data' && !isContent(path));
    const finderFor = fileFinder(paths, roots);
    const loaders = new Map<string | undefined, string[]>();
    for (const page of candidates.length > 0 ? pages : []) {
      const find = finderFor(page.path, looseText(page.bytes));
      const load = (href: string): Promise<string> => {
        const path = find(href);
        return Promise.resolve(path ? readIfThere(join(this.root, path)) : '');
      };
      for (const path of (await apiAddresses(page, load)).map(find))
        loaders.set(path, [...(loaders.get(path) ?? []), page.path]);
    }
    const files: SourceFile[] = [];
    for (const path of candidates) {
      const loadedBy = loaders.get(path);
      const standing = loadedBy ? 'linked' : standingOf(path);
      if (!loadedBy && standing !== 'named' && !API_NAME.test(path)) continue;
      if (!isOpenApi(readIfThere(join(this.root, path)))) continue;
      if (standing) files.push({ ...(await this.read(path)), standing, loadedBy });
      else this.left.set(path, 'no page links to it');
    }
    return files;
  }

  private read(path: string): Promise<SourceFile> {
    return readSourceFile(this.root, path, formatOf(path) ?? 'plain');
  }

  /** Naming a file or a folder lifts the reasons against it, but not others against what it holds. */
  private walk(): Promise<string[]> {
    const { exclusions, inclusions, packageFolder } = this.choices;
    const lifted = new Map<string, string[]>();
    const inherited = new Map<string, string[]>();
    this.left.clear();
    const skips = (path: string, isFolder: boolean): boolean => {
      if (exclusions.path(path)) return true;
      const parent = posix.dirname(path);
      const reasons = [...(inherited.get(parent) ?? []), ...this.rules.flatMap((rule) => rule(path, isFolder) ?? [])];
      const excused = inclusions.names(path)
        ? reasons
        : (lifted.get(parent)?.filter((reason) => reason !== UNSAID) ?? []);
      const standing = reasons.filter((reason) => !excused.includes(reason));
      lifted.set(path, excused);
      inherited.set(path, standing);
      if (standing[0] === undefined || (isFolder && inclusions.leadsInto(path))) return false;
      if (isFolder || isContent(path) || API_NAME.test(path)) this.left.set(isFolder ? `${path}/` : path, standing[0]);
      return true;
    };
    return listFiles(this.root, skips, [packageFolder]);
  }

  private async readPages(paths: string[]): Promise<SourceFile[]> {
    const { root, generator, left } = this;
    const { inclusions } = this.choices;
    // A README is left out if the folder has other pages, and looks like a repository or has an index page.
    const isRepository =
      REPOSITORY_MARKS.some((name) => existsSync(join(root, name))) ||
      [...paths, ...left.keys()].some((path) => REPOSITORY_DOC.test(path) || /^_?index\./.test(path));
    const hasOthers = paths.some((path) => isContent(path) && !README.test(path));
    const publishedAt = await docusaurusPaths(root, paths);
    const pages: { file: SourceFile; settings: ReturnType<typeof settingsOf> }[] = [];
    for (const path of paths.filter(isPage)) {
      const published = publishedAt(path);
      if (isRepository && hasOthers && README.test(path) && !inclusions.names(path)) left.set(path, FOR_DEVELOPERS);
      else if (published === undefined) left.set(path, 'it is not of the current version');
      else {
        const file = {
          ...(await this.read(path)),
          standing: 'page' as const,
          shownIn: this.collections.get(path.split('/')[0] ?? ''),
        };
        pages.push({ file: published === path ? file : { ...file, published }, settings: settingsOf(file) });
      }
    }
    const indexes = new Map(pages.map(({ file, settings }) => [file.path.replace(/\.[^/]*$/, ''), settings.data]));
    // A Hugo home page with no text of its own is put together from the headless pages beside it.
    const home = pages.find(({ file }) => /^(content\/)?_index\.md$/.test(file.path));
    const isAssembled = home?.settings.body.trim() === '';
    return pages.flatMap(({ file, settings }) => {
      const matter = new Map([...generator.defaultsFor(file.path, indexes), ...settings.matter]);
      const isOnHome =
        isAssembled && /^(content\/)?[^/]+\/index\.md$/.test(file.path) && matter.get('headless') === 'true';
      if (isOnHome && matter.delete('headless') && !reasonToWithhold(matter, file.path, generator.leniency)) {
        this.onHome.add(file.path);
        return { ...file, shownIn: { url: '/', fields: ['content'] } };
      }
      const address = matter.get('permalink') ?? matter.get('url');
      const isDisallowed = address?.startsWith('/') && this.isDisallowed(address);
      const reason = isDisallowed ? 'robots.txt disallows it' : reasonToWithhold(matter, file.path, generator.leniency);
      // A pattern must not publish every draft that it happens to match.
      if (reason === undefined || inclusions.entries.includes(file.path)) return file;
      left.set(file.path, reason);
      return [];
    });
  }

  /** Finds the collections that have pages, or that a page shows. Returns whether there are any. */
  private findCollections(pages: SourceFile[]): boolean {
    for (const [folder, reason] of this.left) {
      const name = reason === UNUSED_COLLECTION && COLLECTION.exec(folder.slice(0, -1))?.[1];
      if (!name) continue;
      const use = new RegExp(`\\{[{%][^{}]*\\bsite\\.${name}\\b`);
      const isUsedIn = (text: string): boolean => use.test(withoutComments(text));
      const page = pages.find(({ bytes }) => isUsedIn(looseText(bytes)));
      const text = page ? looseText(page.bytes) : [...this.generator.templates.values()].find(isUsedIn);
      if (this.generator.isOutput(name)) this.collections.set(`_${name}`, undefined);
      else if (text) {
        const fields = [...withoutComments(text).matchAll(/\{\{[^{}]*?\w\.(\w+)/g)].map(([, field = '']) =>
          field.toLowerCase(),
        );
        const url = page
          ? (settingsOf(page).matter.get('permalink') ?? `/${page.path.replace(/(index)?\.\w+$/, '')}`)
          : '/';
        this.collections.set(`_${name}`, { url, fields });
      }
    }
    return this.collections.size > 0;
  }

  private describe(paths: string[]): string[] {
    const { left, generator, root } = this;
    const listed = (some: string[]): string =>
      some.slice(0, MAX_LISTED).join(', ') + (some.length > MAX_LISTED ? ` and ${some.length - MAX_LISTED} more` : '');
    const reasons = [...new Set(left.values())].filter((reason) => reason !== UNSAID);
    const unread = paths.filter((path) => OTHER_DOCUMENT.test(path));
    return [
      ...reasons.map(
        (reason) => `Left out, as ${reason}: ${listed([...left.keys()].filter((path) => left.get(path) === reason))}.`,
      ),
      ...(reasons.length > 0
        ? ['To publish one of those, add "--include ITS-PATH" to scout init, or list it under "include" in scout.yaml.']
        : []),
      ...(this.onHome.size > 0
        ? [`Taken as shown on the home page, though headless: ${listed([...this.onHome])}. Exclude any that is not.`]
        : []),
      ...(unread.length > 0 ? [`Left out, as of a type that Scout does not read: ${listed(unread)}.`] : []),
      ...(generator.output
        ? [
            `Only the built site shows for certain what is published. To use it instead, delete this import’s file in imported/, and import --from ${join(root, generator.output)}`,
          ]
        : []),
    ];
  }
}
