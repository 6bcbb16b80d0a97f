// Writes the reference page from the built custom-elements manifest. With --check, a stale page is an error.
import { readFileSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';
import { fail, ROOT } from './run.js';

const PAGE = 'docs/element-reference.md';

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} [description]
 * @property {string} [default]
 * @property {string} [kind]
 * @property {string} [privacy]
 * @property {{ text: string }} [type]
 * @property {Entry[]} [parameters]
 * @property {{ type: { text: string } }} [return]
 */

/** @type {(text: string | undefined) => string} */
const code = (text) => (text ? `\`${text.replace(' | undefined', '').replaceAll('|', '\\|')}\`` : '');

/**
 * @param {string} title
 * @param {Entry[] | undefined} entries
 * @param {Record<string, (entry: Entry) => string | undefined>} columns Those before the description, set as code.
 * @returns {string}
 */
function section(title, entries = [], columns) {
  const head = [...Object.keys(columns), 'Description'];
  const rows = entries.map((entry) => [...Object.values(columns).map((cell) => code(cell(entry))), entry.description]);
  return `## ${title}\n\n${[head, head.map(() => '-'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}`;
}

const manifest = JSON.parse(readFileSync(`${ROOT}dist/custom-elements.json`, 'utf8'));
/** @type {{ description: string } & Record<'attributes' | 'members' | 'events' | 'slots' | 'cssParts' | 'cssProperties', Entry[]>} */
const element = manifest.modules[0].declarations[0];

/** @type {Record<string, (entry: Entry) => string>} */
const named = { Name: ({ name }) => name };
const methods = element.members.filter(
  ({ kind, privacy, description }) => kind === 'method' && !privacy && description,
);
const page = await format(
  [
    '# `<scout-assistant>` reference',
    '<!-- `npm run reference` writes this page from the comments in src/browser/element/scout-assistant.ts. -->',
    `${element.description} [The element](element.md) explains how to use it.`,
    section('Attributes', element.attributes, { ...named, Type: ({ type }) => type?.text }),
    section('Methods', methods, {
      Name: ({ name, parameters = [] }) => `${name}(${parameters.map((each) => each.name).join(', ')})`,
      Returns: (method) => method.return?.type.text,
    }),
    section('Events', element.events, { ...named, Detail: ({ type }) => type?.text.replace(/^CustomEvent<|>$/g, '') }),
    section('Slots', element.slots, named),
    section('Parts', element.cssParts, named),
    section('Custom properties', element.cssProperties, { ...named, Default: (property) => property.default }),
  ].join('\n\n'),
  { parser: 'markdown' },
);

if (!process.argv.includes('--check')) writeFileSync(ROOT + PAGE, page);
else if (readFileSync(ROOT + PAGE, 'utf8') !== page) fail(`${PAGE} is out of date. Run "npm run reference".`);
