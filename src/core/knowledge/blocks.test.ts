import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadLanguage } from '../language/language.ts';
import { plainText, type Block } from './blocks.ts';
import { escapeMarkdown, readMarkdown, writeMarkdown } from './markdown.ts';
import { readSegments, selectSegments } from './segments.ts';

const language = await loadLanguage('en');

const token = fc.constantFrom(
  ...['Open', 'shut.', 'Why?', '1.', '-', '#', '>', '*', '**a**', '_b_', '__init__.py', '`', '~~', '|', '[c](d)'],
  ...['<b>', '&amp;', '\\', '30*40', '$5', 'é', '日本'],
);
const text = fc.array(token, { minLength: 1, maxLength: 8 }).map((tokens) => tokens.join(' '));
const cells = fc.tuple(text, text).map((pair) => pair.map((each) => ({ text: each })));
const paragraph = text.map((each) => ({ kind: 'paragraph', text: each }));
const code = fc
  .array(text, { minLength: 1, maxLength: 3 })
  .map((lines) => ({ kind: 'code', text: lines.join('\n  ') }));
const some = <T>(each: fc.Arbitrary<T>) => fc.array(each, { minLength: 1, maxLength: 3 });
const block = fc.oneof(
  paragraph,
  code,
  fc.record({
    kind: fc.constantFrom('list', 'steps'),
    items: some(fc.oneof(fc.tuple(paragraph), fc.tuple(paragraph, code))),
  }),
  fc.record({ kind: fc.constant('table'), head: cells, rows: some(cells) }),
  fc.record({ kind: fc.constant('note'), blocks: some(paragraph) }),
  fc.record({ kind: fc.constant('image'), alt: text, src: fc.constant('/a (1).png') }),
);
const section = fc.array(block, { minLength: 1, maxLength: 5 }) as fc.Arbitrary<Block[]>;

const read = (markdown: string): Block[] => readMarkdown(markdown) ?? [{ kind: 'paragraph', text: markdown }];

it('reads back whatever blocks it wrote as Markdown', () => {
  fc.assert(
    fc.property(section, (blocks) => void expect(read(writeMarkdown(blocks))).toEqual(blocks)),
    { seed: 1, numRuns: 200 },
  );
});

it('keeps escaped text as text', () => {
  fc.assert(
    fc.property(text, (each) => void expect(plainText(read(escapeMarkdown(each)))).toBe(each)),
    { seed: 2, numRuns: 200 },
  );
});

it('cuts blocks into segments that add up to them, and of which any can be shown alone', () => {
  fc.assert(
    fc.property(section, fc.nat(), (blocks, place) => {
      const segments = readSegments(blocks, language);
      expect(selectSegments(blocks, [...segments.keys()], [], language)).toEqual(blocks);
      const at = place % segments.length;
      const alone = readSegments(selectSegments(blocks, [at], [], language), language);
      expect(alone.map((each) => each.text).join(' ')).toBe(segments[at]!.text);
    }),
    { seed: 3, numRuns: 200 },
  );
});

it('keeps a step’s number when the steps before it are left out', () => {
  expect(plainText(selectSegments(read('1. Wash.\n2. Rinse.\n3. Dry.'), [1, 2], [], language))).toBe(
    '2. Rinse.\n3. Dry.',
  );
});

it.each(['The box is 30*40*5 cm.', 'It takes ~2 to ~3 days.', 'Write <b>this</b> in the form.', 'Room #4, top floor.'])(
  'reads an owner’s plain "%s" as it is',
  (plain) => expect(plainText(read(plain))).toBe(plain),
);
