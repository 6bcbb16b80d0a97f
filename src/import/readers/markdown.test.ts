import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LONGEST_PIECE } from '../prose.ts';
import { importOf, textsOf } from '../testing.ts';

const PAGE =
  '---\ntitle: Café\n---\n\nWe roast daily.\n\n## Opening hours\n\nWe open at 8.\n\n### Winter {#cold}\n\nWe open at 9.\n';

describe('Markdown', () => {
  it('keeps headings, links to their anchors, and knows each line', async () => {
    expect((await importOf({ 'about/index.md': PAGE })).passages).toMatchObject([
      { title: 'Café', text: 'We roast daily.', url: '/about/', line: 5 },
      { title: 'Café › Opening hours', url: '/about/#opening-hours', line: 9 },
      { title: 'Café › Opening hours › Winter', url: '/about/#cold', line: 13 },
    ]);
  });

  it.each([
    ['CRLF and a byte-order mark', `\uFEFF${PAGE.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${PAGE}`, 'utf16le')],
    ['decomposed accents', PAGE.normalize('NFD')],
    ['TOML front matter', PAGE.replace('---\ntitle: Café\n---', '+++\ntitle = "Café"\n+++')],
  ])('reads the same with %s', async (_, saved) => {
    expect(await importOf({ 'a.md': saved })).toEqual(await importOf({ 'a.md': PAGE }));
  });

  it.each([
    [
      'markup',
      'A **bold** [link](x.md), ![a photo](p.png)`code` and <span>HTML</span> &amp; more.',
      'A bold link, code and HTML & more.',
    ],
    [
      'comments',
      '<!-- secret -->\n\nOpen <!-- not really --> daily.{% comment %}\nhidden{% endcomment %}',
      'Open daily.',
    ],
    ['struck-out text', 'It costs ~~$9~~ <del>$8</del> $5, in ~2 to ~3 days.', 'It costs $5, in ~2 to ~3 days.'],
    ['a footnote', 'Delivery is free.[^a]\n\n[^a]: Over $50 only.', 'Delivery is free. Over $50 only.'],
    ['a template’s holes', 'Call {{ site.phone }} today. Or [write]({{ site.mail }}) to us.', 'Or write to us.'],
    ['admonitions', ':::note\nBring a coat.\n:::', 'Bring a coat.'],
    ['a mail link', '[Email us](mailto:a@b.example) now.', 'Email us (a@b.example) now.'],
    [
      'a link that only points',
      'Book [here](https://b.example/go), or see [our rooms](https://b.example).',
      'Book here (https://b.example/go), or see our rooms.',
    ],
    ['a table of contents', 'On this page:\n\n- [A](#a)\n- [B](#b)\n\nWe bake.', 'We bake.'],
    ['a short list', 'We deliver to:\n\n- Ayr\n- Bath', 'We deliver to: Ayr, Bath.'],
    [
      'a table of pairs',
      '| Day | Hours |\n|-|-|\n| Monday | 9-5 |\n| Sunday | closed |',
      'Hours – Monday: 9-5; Sunday: closed.',
    ],
    ['a comparison', '| | Basic | Pro |\n|-|-|-|\n| Sauna | ✗ | ✓ |', 'Sauna – Basic: No; Pro: Yes.'],
  ])('reads %s', async (_, markdown, text) => {
    expect(await textsOf('a.md', markdown)).toEqual([text]);
  });

  it('repeats what introduces a list before each long item', async () => {
    const item = (verb: string) =>
      `- ${verb} the boats that other members have moored along the jetty, whether they are present at the time or not.`;
    const verbs = ['Move', 'Sink', 'Sail', 'Wash', 'Sell', 'Rent'];
    const texts = await textsOf('a.md', `You may not:\n\n${verbs.map(item).join('\n')}`);
    expect(texts.map((text) => text.slice(0, 17))).toEqual(verbs.map((verb) => `You may not: ${verb}`));
  });

  it('keeps an introduced list whole if it fits, so that an answer gives every step', async () => {
    const long =
      'Fill in the form at the harbour office, which is open on weekdays and on the first Saturday of a month';
    expect(await textsOf('a.md', `To join:\n\n1. ${long}.\n2. Pay the fee.\n3. Collect your key.`)).toEqual([
      `To join: ${long}; Pay the fee; Collect your key.`,
    ]);
  });

  it('makes entities of a table of products, unless two tables use one name', async () => {
    const table = '| Item | Price |\n|-|-|\n| Small | $4 |\n';
    expect((await importOf({ 'a.md': table })).entities).toMatchObject([{ name: 'Small', facts: { price: ['$4'] } }]);
    const twice = await importOf({ 'a.md': `## Pizza\n${table}\n## Coffee\n${table}` });
    expect(twice).toMatchObject({ entities: [], passages: [{ title: 'Pizza' }, { title: 'Coffee' }] });
  });

  it('reads MDX for its text, and runs nothing', async () => {
    const mdx =
      '---\nseats: 8\n---\nimport X from \'./x\'\nexport const a = 1\n\n{/* no */}<!-- no -->\n\n## Size {#s}\n\nWe seat {frontMatter.seats}. We have {count()} rooms.\n\n<Tab label="Dogs?">Dogs are <b>welcome</b>.</Tab>';
    expect((await importOf({ 'a.mdx': mdx })).passages).toMatchObject([
      { title: 'Size', text: 'We seat 8.', url: '/a#s' },
      { title: 'Size › Dogs?', text: 'Dogs are welcome.' },
    ]);
  });

  it('leaves out drafts, and follows a permalink', async () => {
    const { passages } = await importOf({
      'a.md': '---\ndraft: true\n---\nSoon.',
      'b.md': '---\npermalink: /c/\n---\nNow.',
    });
    expect(passages).toMatchObject([{ text: 'Now.', url: '/c/' }]);
  });

  it.each([
    ['a.md', `${'>'.repeat(5000)} deep`, 'a.md:1: nests more than 100 levels deep'],
    ['a.md', '<div>'.repeat(5000), 'nests more than 300 elements deep'],
    ['a.md', '*a '.repeat(5000), 'more than 3000 marks'],
    ['a.md', 'x'.repeat(2 ** 20 + 1), 'is larger than 1 MB'],
    ['a.md', 'x\n'.repeat(20_001), 'has more than 20000 lines'],
    ['a.md', Buffer.from('ok\ncaf\xe9', 'latin1'), 'a.md:2: is not UTF-8'],
    ['a.md', '---\ntitle: [\n---\n', 'front matter cannot be read'],
    ['a.mdx', 'Fine.\n\nA {broken', 'a.mdx:3: cannot be read'],
  ])('refuses what it cannot read, with the cause (%#)', async (path, contents, message) => {
    await expect(textsOf(path, contents)).rejects.toThrow(message);
  });

  const word = fc.stringMatching(/^[b-h][aeiou][k-t]{2,6}$/);
  const sentence = fc.array(word, { minLength: 5, maxLength: 25 }).map((words) => `Z${words.join(' ')} end.`);
  const paragraph = fc.array(sentence, { minLength: 1, maxLength: 9 }).map((sentences) => sentences.join(' '));

  it('loses no sentence, and keeps passages small', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(paragraph, { minLength: 1, maxLength: 5 }), async (paragraphs) => {
        const texts = await textsOf('a.md', paragraphs.join('\n\n'));
        expect(texts.join(' ')).toBe(paragraphs.join(' '));
        expect(Math.max(...texts.map((text) => text.length))).toBeLessThanOrEqual(LONGEST_PIECE);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('keeps ids when a paragraph is added', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(paragraph, { minLength: 1, maxLength: 4 }), fc.nat(4), async (paragraphs, at) => {
        const idsOf = async (texts: string[]) =>
          (await importOf({ 'a.md': `## H\n\n${texts.join('\n\n')}` })).passages.map(({ id, text }) => id + text);
        expect(await idsOf(paragraphs.toSpliced(at, 0, 'Something new is here.'))).toEqual(
          expect.arrayContaining(await idsOf(paragraphs)),
        );
      }),
      { seed: 2, numRuns: 12 },
    );
  });

  it('gives unique ids and no empty passage for any mix of marks', async () => {
    const marks = fc.constantFrom(
      '# ',
      '- ',
      '\n',
      '\n\n',
      '|',
      '|-|-|\n',
      'a',
      'Q: b?',
      ':',
      '**',
      '[^1]',
      '<td>',
      '<dl><dd>',
      '{{',
      '}}',
      '> ',
      '  ',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(marks, { maxLength: 40, size: 'max' }), async (parts) => {
        const { passages } = await importOf({ 'a.md': parts.join('') });
        expect(new Set(passages.map(({ id }) => id)).size).toBe(passages.length);
        expect(passages.filter(({ text }) => !text.trim() || text.includes('\uFFFC'))).toEqual([]);
      }),
      { seed: 3, numRuns: 100 },
    );
  });
});
