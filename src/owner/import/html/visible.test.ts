import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';

const read = async (body: string, css = '', path = 'a.html') =>
  (await textsOf(path, css ? `<style>${css}</style>${body}` : body)).join(' / ');
const sections = async (contents: string, path = 'a.html') =>
  (await importOf({ [path]: contents })).passages.map(({ title, text }) => `${title}: ${text}`);

describe('style sheets', () => {
  const body = '<div id="top"><p class="note sale">Tea is free.</p></div><p>We bake.</p>';

  it.each([
    '.sale{display:none}',
    '#top > p{visibility:hidden}',
    '.sale{text-decoration-line:line-through}',
    '#top .sale{display:none} .sale{display:block}',
    '.sale{display:none!important} #top .sale{display:block}',
    '@media screen and (min-width:48em){.sale{display:none}}',
    '@layer a{#top .sale{display:block}} .sale{display:none',
  ])('take out: %s', async (css) => expect(await read(body, css)).toBe('We bake.'));

  it.each([
    '@media print{.sale{display:none}}',
    '@media (max-width:600px){.sale{display:none}}',
    '.sale{display:none} @media (width>=40rem){.sale{display:block}}',
    '.sale:hover,.sale::before,.other .sale{display:none}',
    '@keyframes a{to{display:none}}',
  ])('leave in: %s', async (css) => expect(await read(body, css)).toContain('Tea is free.'));

  it('are known by their classes where they come from another site', async () =>
    expect(
      await read('<p class="d-none">A.</p><p class="hidden md:block">B <span class="line-through">$9</span> $5.</p>'),
    ).toBe('B $5.'));

  it('let the last of equal rules win', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.constantFrom('note', 'sale'), fc.constantFrom('none', 'flex')), { minLength: 1 }),
        async (rules) => {
          const text = await read(body, rules.map(([name, value]) => `.${name}{display:${value}}`).join(''));
          expect(text.includes('free')).toBe(rules.at(-1)![1] === 'flex');
        },
      ),
      { seed: 5, numRuns: 25 },
    ));
});

describe('raised text', () => {
  it.each([
    ['<p>Soup is $6<sup>50</sup> a bowl.</p>', 'Soup is $6.50 a bowl.'],
    ['<p>Soup is <b>£6</b><span class="pence">50</span>.</p>', 'Soup is £6.50.'],
    ['<p>Soup is $6.<sup>50</sup>.</p>', 'Soup is $6.50.'],
    ['<p lang="de">Suppe kostet 6<sup>50</sup> €.</p>', 'Suppe kostet 6.50 €.'],
    ['<p>Soup is $6<sup>2</sup> a bowl.</p>', 'Soup is $6 \\[2] a bowl.'],
    ['<p>Soup is $6<sup>2</sup> a bowl.</p><p><sup>2</sup> Lunch only.</p>', 'Soup is $6 a bowl. Lunch only.'],
    ['<p>The hall has 40 m<sup>2</sup> on the 1<sup>st</sup> floor.</p>', 'The hall has 40 m² on the 1st floor.'],
  ])('%s', async (html, text) => {
    expect(await read(html)).toBe(text);
    expect(await read(html, '', 'a.md')).toBe(text);
  });
});

describe('a closed panel is under its label', () => {
  it.each([
    '<h3 class="accordion-title">Parking</h3><div style="display:none">Behind the mill.</div>',
    '<button class="accordion">Parking</button><div class="shut">Behind the mill.</div>',
    '<a data-bs-toggle="collapse" href="#p">Parking</a><div id="p" class="shut"><p>Behind the mill.</p></div>',
    '<input type="checkbox" id="c"><label for="c" class="toggle">Parking</label><div class="shut">Behind the mill.</div>',
    '<div aria-expanded="false">Parking</div><div aria-hidden="true">Behind the mill.</div>',
  ])('%s', async (html) =>
    expect(await sections(`<style>.shut{display:none}</style>${html}`)).toEqual(['Parking: Behind the mill.']),
  );

  it('but text after a button is not', async () =>
    expect(await read('<p>We bake.</p><button>Order</button><p hidden>Your order is free.</p>')).toBe('We bake.'));
});

describe('each tab is under its label', () => {
  const [north, south] = ['<p>Open at 8.</p>', '<p>Open at 9.</p>'];

  it.each([
    [
      'a.html',
      `<div role="tablist"><button role="tab" aria-controls="n">North</button><button role="tab" aria-controls="s">South</button></div><div id="n">${north}</div><div id="s" hidden>${south}</div>`,
    ],
    [
      'a.html',
      `<div><ul role="tablist"><li role="tab">North<li role="tab">South</ul></div><div role="tabpanel">${north}</div><div role="tabpanel" hidden>${south}</div>`,
    ],
    [
      'a.html',
      `<ul class="nav nav-tabs"><li><a href="#n">North</a><li><a href="#s">South</a></ul><div><div id="n">${north}</div><div id="s" style="display:none">${south}</div></div>`,
    ],
    [
      'a.html',
      `<div class="tabbed-set"><div class="tabbed-labels"><label>North</label><label>South</label></div><div><div class="tabbed-block">${north}</div><div class="tabbed-block">${south}</div></div></div>`,
    ],
    ['a.md', '=== "North"\n\n    Open at 8.\n\n=== "South"\n\n    Open at 9.\n'],
    [
      'a.md',
      '{% tabs %}\n{% tab title="North" %}\nOpen at 8.\n{% endtab %}\n{% tab title="South" %}\nOpen at 9.\n{% endtab %}\n{% endtabs %}',
    ],
    [
      'a.md',
      `import Tabs from '@theme/Tabs';\n\n<Tabs>\n<TabItem label="North">\n\nOpen at 8.\n\n</TabItem>\n<TabItem value="South">\n\nOpen at 9.\n\n</TabItem>\n</Tabs>`,
    ],
  ])('%s %#', async (path, contents) =>
    expect(await sections(`${contents}\n\n<p>All year.</p>`, path)).toEqual([
      'North: Open at 8.',
      'South: Open at 9.',
      'undefined: All year.',
    ]),
  );

  it('but a table of contents has none', async () => {
    const links = '<ul class="tabs tableOfContents"><li><a href="#n">North</a><li><a href="#s">South</a></ul>';
    expect(await sections(`${links}<h2 id="n">North</h2>${north}<h2 id="s">South</h2>${south}`)).toEqual([
      'North: Open at 8.',
      'South: Open at 9.',
    ]);
  });

  it('with its own headings', async () => {
    const html = `<h2>Shops</h2><div role="tablist"><b role="tab">North</b></div><div role="tabpanel"><h3>Hours</h3>${north}</div>${south}`;
    expect(await sections(html)).toEqual(['Shops › North › Hours: Open at 8.', 'Shops: Open at 9.']);
  });
});

describe('an icon', () => {
  it.each([
    ['<svg aria-label="Not included"></svg>', 'No'],
    ['<i class="fa fa-check" aria-hidden="true"></i>', 'Yes'],
    ['<span class="material-icons">close</span>', 'No'],
    ['<img src="/i/tick.png" alt="">', 'Yes'],
    [':white_check_mark:', 'Yes'],
    [':material-close:', 'No'],
    ['<img src="close-up.jpg" class="no-border" alt="Benches">', 'Benches'],
    ['<a href="/b"><img src="next.png" alt="Next"></a>Daily', 'Daily'],
    ['<svg></svg><span class="sr-only">On request</span>', 'On request'],
  ])('is a cell’s text: %s', async (icon, text) =>
    expect(await read(`<table><tr><th>Feature<th>Day<th>Year<tr><td>Sauna<td>${icon}<td>Twice</table>`)).toContain(
      `| Sauna | ${text} | Twice |`,
    ),
  );

  it('denies an item of a list', async () =>
    expect(await read('<ul><li><i class="bi bi-check"></i> Pool<li><i class="bi bi-x"></i> Sauna</ul>')).toBe(
      '- Pool\n- Sauna: No',
    ));
});

describe('labels', () => {
  it('of several terms go with their one definition', async () =>
    expect(await read('<dl><dt>Monday<dt>Friday<dd>Closed<dt>Sunday<dd>Open</dl>')).toContain(
      '| Monday, Friday | Closed |',
    ));

  it('of a group of rows go with each, where names repeat', async () => {
    const group = (name: string, time: string) => `<tr><th colspan=2>${name}<tr><td>Ferry<td>${time}`;
    expect(await read(`<table>${group('Summer', '8:00')}${group('Winter', '9:00')}</table>`)).toContain(
      '| Ferry (Summer) | 8:00 |\n| Ferry (Winter) | 9:00 |',
    );
  });

  it('of two header rows are joined', async () => {
    const table =
      '<table><tr><td rowspan=2>Trip<td colspan=2>Leaves<tr><td>Weekday<td>Sunday<tr><td>Ayr<td>8:00<td>9:00</table>';
    expect(await read(table)).toContain('| Trip | Leaves Weekday | Leaves Sunday |');
  });

  it.each([
    '<div><a href="/k">Kiln hire</a><p>Fire your own work here.</p></div>',
    '<a href="/k"><div>Kiln hire</div><div>Fire your own work here.</div></a>',
    '<a href="/k"><b>Kiln hire</b> <span>Fire your own work here.</span></a>',
  ])('of linked cards are kept: %s', async (card) =>
    expect(await sections(card)).toEqual(['Kiln hire: Fire your own work here.']),
  );
});

it('makes facts of a price table of two columns, named by a heading that tells', async () => {
  const table = (heading: string, name: string) =>
    `## ${heading}\n\n| | |\n|-|-|\n| ${name} | $5 |\n| Child | $${heading.length} |\n\n`;
  const { entities, passages } = await importOf({ 'a.md': table('Our prices', 'Sauna') + table('Boat trip', 'Adult') });
  expect(entities.map(({ name, facts }) => `${name} ${facts?.price?.join()}`)).toEqual([
    'Sauna $5',
    'Child $10',
    'Adult (Boat trip) $5',
    'Child (Boat trip) $9',
  ]);
  expect(passages).toHaveLength(2);
});

it.each([
  [
    'a.html',
    '<h1>Ida Brandt</h1><h2>Work experience</h2><h3>Data Analyst, Norr Energy</h3><p>May 2021 – present</p><p>Built reports.</p><h3>Editor, Kvist Books</h3><p>2018 - 2021</p><h2>Education</h2><p>Tutor at Lund, 2014 - 2018</p>',
  ],
  [
    'a.md',
    '# Ida Brandt\n\n## Experience\n\n- Data Analyst at Norr Energy (since May 2021)\n- Editor — Kvist Books, 2018 to 2021',
  ],
])('finds the jobs of a CV in %s', async (path, contents) =>
  expect((await importOf({ [path]: contents })).entities).toMatchObject([
    { name: 'Ida Brandt', facts: { employers: ['Norr Energy', 'Kvist Books'] } },
    { type: 'job', facts: { role: ['Data Analyst'], dates: ['since May 2021'] } },
    { type: 'job', facts: { role: ['Editor'], dates: ['from 2018 to 2021'] } },
  ]),
);

it('leaves out what only a site generator can read', async () => {
  const page = `import { A,\n B } from "./a";\n\nWe bake.\n\n{% if site.sale %}Half price.{% endif %}\n\n{# a note #}\n\nIt costs <%= price %>.\n\n\`\`\`js\nimport a from 'a';\n\`\`\``;
  expect(await read(page, '', 'a.md')).toBe("We bake.\n\n```\nimport a from 'a';\n```");
});
