const assets = (...names) => names.map((name) => `dist/browser/scout-assets/${name}-*.js`);
const closed = ['dist/browser/scout.js', ...assets('shell')];

/** A visitor fetches one language's data and strings. */
const languages = {
  English: ['en'],
  Spanish: ['es', 'stemmer', 'strings-es'],
  German: ['de', 'stemmer', 'strings-de'],
  French: ['fr', 'stemmer', 'strings-fr'],
};

export default [
  { name: 'Before it is opened', path: closed, gzip: true, limit: '15 kB' },
  ...Object.entries(languages).map(([language, files]) => ({
    name: `To the first quoted answer, in ${language}`,
    path: [...closed, ...assets('panel', 'engine', ...files)],
    gzip: true,
    limit: '100 kB',
  })),
];
