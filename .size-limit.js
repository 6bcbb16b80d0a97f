import { existsSync, readdirSync } from 'node:fs';

const ASSETS = 'dist/browser/scout-assets';
const LOCALES = 'src/core/language/locales';

const built = readdirSync(ASSETS);

/** The built chunk with this name. size-limit itself counts a path that matches nothing as zero bytes. */
function chunk(name) {
  const files = built.filter((file) => new RegExp(`^${name}-[\\w-]{8}\\.js$`).test(file));
  if (files.length !== 1) throw new Error(`Expected one chunk named "${name}" in ${ASSETS}, found ${files.length}.`);
  return `${ASSETS}/${files[0]}`;
}

/** The chunks that only a visitor in this language fetches. */
function chunksOf(locale) {
  if (locale === 'en') return ['language-en', 'strings-en'];
  const hasGrammar = existsSync(`${LOCALES}/${locale}/grammar.ts`);
  return [
    `language-${locale}`,
    `strings-${locale}`,
    ...(hasGrammar ? ['stemmer'] : ['language-neutral', 'language-en']),
  ];
}

const closed = ['dist/browser/scout.js', chunk('shell')];
const locales = readdirSync(LOCALES).filter((folder) => existsSync(`${LOCALES}/${folder}/shell.ts`));
const languageNames = new Intl.DisplayNames('en', { type: 'language' });

export default [
  { name: 'Before it is opened', path: closed, gzip: true, limit: '15 kB' },
  ...locales.map((locale) => ({
    name: `To the first quoted answer, in ${languageNames.of(locale)}`,
    path: [...closed, ...['panel', 'engine', ...chunksOf(locale)].map(chunk)],
    gzip: true,
    limit: '100 kB',
  })),
];
