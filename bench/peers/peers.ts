import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { pagesOf, type Section } from './pages.ts';

/** Where the other search libraries are installed. The folder is kept, so that a second run installs nothing. */
const INSTALL_FOLDER = join(tmpdir(), 'scout-peers');
const PACKAGES = ['pagefind@1', '@orama/orama@3', '@orama/stemmers@3', '@orama/stopwords@3', 'minisearch@7'];

export interface Peer {
  /** Writes its index to the folder. */
  index(sections: Section[], site: string, language: string): Promise<void>;
  /** The source of a module that sets `window.find`, which returns the ids of a question's first three sections. */
  script: string;
}

const SOURCES = {
  orama: `import { create } from '@orama/orama';
    import { stemmer } from '@orama/stemmers/english';
    import { stopwords } from '@orama/stopwords/english';
    export * from '@orama/orama';
    export const open = (more) => create({
      schema: { title: 'string', text: 'string', ...more },
      components: { tokenizer: { stemming: true, stemmer, stopWords: stopwords } },
    });`,
  mini: `export { default } from 'minisearch';
    export const options = {
      fields: ['title', 'text'],
      storeFields: ['title', 'text'],
      searchOptions: { boost: { title: 2 }, fuzzy: 0.2, prefix: true },
    };`,
};

export async function installPeers(): Promise<void> {
  await mkdir(INSTALL_FOLDER, { recursive: true });
  for (const [name, source] of Object.entries(SOURCES)) await writeFile(join(INSTALL_FOLDER, `${name}.mjs`), source);
  if (existsSync(join(INSTALL_FOLDER, 'node_modules/minisearch'))) return;
  await writeFile(join(INSTALL_FOLDER, 'package.json'), '{}');
  execFileSync('npm', ['install', '--no-audit', '--no-fund', ...PACKAGES], { cwd: INSTALL_FOLDER, stdio: 'inherit' });
}

/** The parts of each library's API that are used. Their own types are missing, since they are installed at run time. */
interface Modules {
  orama: {
    open: (schema?: object) => object;
    insert: (db: object, row: object) => Promise<unknown>;
    insertMultiple: (db: object, rows: object[]) => Promise<unknown>;
    save: (db: object) => object;
    search: (db: object, query: object) => Promise<{ hits: { id: string }[] }>;
  };
  mini: { default: new (options: object) => { addAll(rows: object[]): void }; options: object };
}

const load = <Name extends keyof Modules>(name: Name): Promise<Modules[Name]> =>
  import(pathToFileURL(join(INSTALL_FOLDER, `${name}.mjs`)).href) as Promise<Modules[Name]>;

export const PEERS: Record<string, Peer> = {
  Pagefind: {
    async index(sections, site, language) {
      for (const [at, page] of pagesOf(sections, language).entries()) await writeFile(join(site, `${at}.html`), page);
      execFileSync(join(INSTALL_FOLDER, 'node_modules/.bin/pagefind'), ['--site', site, '--silent']);
    },
    script: `window.find = async (question) => {
      const pagefind = await import(/* @vite-ignore */ new URL('pagefind/pagefind.js', location.href).href);
      const { results } = await pagefind.search(question);
      const pages = await Promise.all(results.slice(0, 3).map((result) => result.data()));
      const weight = ({ weighted_locations: hits }) => hits.reduce((sum, hit) => sum + hit.balanced_score, 0);
      return pages.map(({ sub_results: parts }) => Number(parts.toSorted((a, b) => weight(b) - weight(a))[0]?.anchor?.id.slice(1)));
    };`,
  },
  'Orama, full text': {
    async index(sections, site) {
      const { open, insertMultiple, save } = await load('orama');
      const db = open();
      await insertMultiple(
        db,
        sections.map(({ id, title, text }) => ({ id: String(id), title, text })),
      );
      await writeFile(join(site, 'index.json'), JSON.stringify(save(db)));
    },
    script: `import { open, load, search } from './orama.mjs';
      let db;
      window.find = async (term) => {
        if (!db) load((db = open()), await (await fetch('index.json')).json());
        return (await search(db, { term, limit: 3, boost: { title: 2 } })).hits.map(({ id }) => Number(id));
      };`,
  },
  MiniSearch: {
    async index(sections, site) {
      const { default: MiniSearch, options } = await load('mini');
      const index = new MiniSearch(options);
      index.addAll(sections);
      await writeFile(join(site, 'index.json'), JSON.stringify(index));
    },
    script: `import MiniSearch, { options } from './mini.mjs';
      let index;
      window.find = async (question) => {
        index ??= MiniSearch.loadJSON(await (await fetch('index.json')).text(), options);
        return index.search(question).slice(0, 3).map(({ id }) => id);
      };`,
  },
};

/** Writes the peer's minified script, and `peer.html`, which loads it. */
export async function writePage({ script }: Peer, site: string): Promise<void> {
  const input = join(INSTALL_FOLDER, 'peer.mjs');
  await writeFile(input, script);
  const rolldownOptions = { input, output: { entryFileNames: 'peer.js' } };
  const options = { outDir: site, emptyOutDir: false, modulePreload: false, rolldownOptions };
  await build({ root: INSTALL_FOLDER, configFile: false, logLevel: 'error', build: options });
  await writeFile(
    join(site, 'peer.html'),
    '<!doctype html><html lang="en"><script type="module" src="peer.js"></script>',
  );
}

/** Orama's hybrid search, in Node, with vectors from the same encoder as Scout's. */
export async function oramaHybrid(
  sections: Section[],
  embed: (text: string) => Promise<number[]>,
): Promise<(question: string) => Promise<number[]>> {
  const { open, insert, search } = await load('orama');
  const db = open({ embedding: `vector[${(await embed('')).length}]` });
  for (const { id, title, text } of sections)
    await insert(db, { id: String(id), title, text, embedding: await embed(`${title}. ${text}`) });
  return async (term) => {
    // Orama's default `similarity` of 0.8 suits OpenAI's embeddings, and would filter out every hit of this encoder.
    const vector = { value: await embed(term), property: 'embedding' };
    const { hits } = await search(db, { mode: 'hybrid', term, vector, similarity: 0.2, limit: 3, boost: { title: 2 } });
    return hits.map(({ id }) => Number(id));
  };
}
