import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';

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
      'A **bold** [link](x.md), `code` and <span>HTML</span> &amp; more.',
      'A bold [link](/x), `code` and HTML & more.',
    ],
    [
      'comments',
      '<!-- secret -->\n\nOpen <!-- not really --> daily.{% comment %}\nhidden{% endcomment %}',
      'Open daily.',
    ],
    ['struck-out text', 'It costs ~~$9~~ <del>$8</del> $5, in ~2 to ~3 days.', 'It costs $5, in ~2 to ~3 days.'],
    ['a footnote', 'Delivery is free.[^a]\n\n[^a]: Over $50 only.', 'Delivery is free. Over $50 only.'],
    ['a template’s holes', 'Call {{ site.phone }} today. Or [write]({{ site.mail }}) to us.', 'Or write to us.'],
    ['admonitions', ':::note\nBring a coat.\n:::', '> Note: Bring a coat.'],
    ['a mail link', '[Email us](mailto:a@b.example) now.', '[Email us (a@b.example)](mailto:a@b.example) now.'],
    ['a table of contents', 'On this page:\n\n- [A](#a)\n- [B](#b)\n\nWe bake.', 'We bake.'],
    [
      'a comparison',
      '| | Basic | Pro |\n|-|-|-|\n| Sauna | ✗ | ✓ |',
      '| | Basic | Pro |\n| - | - | - |\n| Sauna | No | Yes |',
    ],
  ])('reads %s', async (_, markdown, text) => {
    expect(await textsOf('a.md', markdown)).toEqual([text]);
  });

  it.each([
    ['a list', 'We deliver to:\n\n- Ayr\n- Bath'],
    ['steps that hold code', 'To join:\n\n1. Pay the fee.\n2. Run this:\n\n   ```\n   club join --now\n   ```'],
    ['code alone', '```\nif (a < b)\n  swap(*a, *b);\n```'],
    ['a table', '| Day | Hours |\n| - | - |\n| Monday | 9-5 |\n| Sunday | closed |'],
    ['a note', 'Swim here.\n\n> Not at low tide.'],
    ['an image', 'The map:\n\n![The way to the jetty](/map.png)'],
    ['one word', 'Free.'],
  ])('keeps the shape of %s', async (_, markdown) => {
    expect(await textsOf('a.md', `# Club\n\n${markdown}`)).toEqual([markdown]);
  });

  it('keeps a heading that has only headings under it, in the path of each', async () => {
    const { passages } = await importOf({ 'a.md': '# Plans\n## Enterprise only\n### Audit log\nKept for a year.' });
    expect(passages).toMatchObject([{ title: 'Plans › Enterprise only › Audit log', text: 'Kept for a year.' }]);
  });

  it('makes entities of a table of products, but no one entity of two tables', async () => {
    const table = '| Item | Price |\n|-|-|\n| Small | $4 |\n';
    expect((await importOf({ 'a.md': table })).entities).toMatchObject([{ name: 'Small', facts: { price: ['$4'] } }]);
    const twice = await importOf({ 'a.md': `## Pizza\n${table}\n## Coffee\n${table}` });
    expect(twice).toMatchObject({
      entities: [{ name: 'Small (Pizza)' }, { name: 'Small (Coffee)' }],
      passages: [{ title: 'Pizza' }, { title: 'Coffee' }],
    });
  });

  it('reads MDX for its text, and runs nothing', async () => {
    const mdx =
      '---\nseats: 8\n---\nimport X from \'./x\'\nexport const a = 1\n\n{/* no */}<!-- no -->\n\n## Size {#s}\n\nWe seat {frontMatter.seats}. We have {count()} rooms.\n\n<Tab label="Dogs?">Dogs are <b>welcome</b>.</Tab>';
    expect((await importOf({ 'a.mdx': mdx })).passages).toMatchObject([
      { title: 'Size', text: 'We seat 8.', url: '/a#s' },
      { title: 'Size › Dogs?', text: 'Dogs are welcome.' },
    ]);
  });

  it.each([
    ['Rooms &amp; <em>rates</em>', 'Rooms & rates'],
    ['Using <div> & co', 'Using <div> & co'],
  ])('reads the title %s as its page shows it', async (written, title) => {
    expect((await importOf({ 'a.md': `---\ntitle: ${written}\n---\nText.` })).passages).toMatchObject([{ title }]);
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

  it('loses no sentence, and keeps a section’s id whatever is added to it', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(paragraph, { minLength: 1, maxLength: 5 }), async (paragraphs) => {
        const text = paragraphs.join('\n\n');
        expect((await importOf({ 'a.md': `## Hall\n\n${text}` })).passages).toMatchObject([{ id: 'a/hall', text }]);
      }),
      { seed: 1, numRuns: 20 },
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
