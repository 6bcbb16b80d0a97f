/** Writes a site of many short pages for the benchmark. Their sentences are real, and are drawn from other packages. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from './run.js';

const [suites = '', count = '', out = ''] = process.argv.slice(2);
if (!out) fail('Usage: node scripts/many-pages.js SUITES COUNT FOLDER');
const SENTENCES_ON_A_PAGE = 3;

const sentences = ['advice', 'help-pages', 'products', 'venues'].map((suite) => {
  /** @type {{ passages: { text: string }[] }} */
  const { passages } = JSON.parse(readFileSync(join(suites, suite, 'knowledge/data.json'), 'utf8'));
  const all = passages.flatMap(({ text }) => text.split(/(?<=[.!?])\s+|\n/));
  return [...new Set(all.filter((sentence) => /^[a-z][^*_#<>[\]|`{}@]{30,200}$/i.test(sentence)))];
});

let seed = 1;
/** @type {<Item>(items: Item[]) => Item} */
const pick = (items) => /** @type {any} */ (items[(seed = (seed * 48_271) % 2_147_483_647) % items.length]);

mkdirSync(out, { recursive: true });
writeFileSync(join(out, 'scout.yaml'), 'format: 1\nname: Many pages\nlanguage: en\nmodels: { encoder: none }\n');
for (let page = 0; page < Number(count); page++) {
  const pool = pick(sentences);
  const title = pick(pool).split(' ').slice(0, 4).join(' ');
  const text = Array.from({ length: SENTENCES_ON_A_PAGE }, () => pick(pool)).join(' ');
  writeFileSync(join(out, `page-${page}.md`), `# ${title}\n\n${text}\n`);
}
