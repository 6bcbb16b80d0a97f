import { describe, expect, it } from 'vitest';
import { converse, openContent } from '../../../../test/support/packages.ts';
import { readWords } from '../../language/words.ts';
import { compile } from '../../knowledge/compile.ts';

const page = (url: string, title: string, sections: Record<string, string>) =>
  Object.entries(sections).map(([heading, text]) => ({
    id: `${url.slice(1) || 'home'}/${heading.toLowerCase().replace(/\W+/g, '-') || 'top'}`,
    title: [title, heading].filter(Boolean).join(' › '),
    url,
    text,
  }));

const PORTFOLIO = [
  ...page('/', 'Hello', {
    '': 'I am a cartographer who makes walking maps for small publishers. I live in Oban, and my maps are printed there.',
    Skills: '- QGIS\n- PostgreSQL\n- Lettering',
    'History › Surveyor, Northmark': '2021 – present\n\nI measure footpaths with drones.',
    'History › Intern, Atlasworks': 'June to September 2020\n\nI traced coastlines in Inkscape.',
    Gaps: 'Blender would be new to me.',
    Contact: 'Write to ann@quill.example.',
  }),
  ...page('/work/tidemap', 'Tidemap', {
    '': 'Tidemap shows which beaches can be walked today. I made it in 2023, on my own time.',
    Tools: 'QGIS and Leaflet.',
  }),
  ...page('/work/cairn', 'Cairn', {
    '': 'Cairn is a folding map of forty summits.',
    Tools: 'Ink and linen.',
    Sales: 'It has sold 900 copies.',
  }),
  ...page('/blog/start', 'Starting out', { '': 'I have never opened QGIS, and I use MapInfo.' }),
  ...page('/blog/rain', 'Rain', { '': 'It rained all June.' }),
];

async function ask(...questions: string[]) {
  const scout = await openContent(PORTFOLIO, [], 'card: { aliases: [Annabel, Quill] }');
  return (await converse(scout, questions)).at(-1)!;
}

describe('a portfolio with no entities', () => {
  it.each([
    [['who is she'], 'home/top'],
    [['where does anna live'], 'home/top'],
    [['what is her tech stack'], 'home/skills'],
    [['where is she working now'], 'home/history-surveyor-northmark'],
    [['what did she do at atlasworks'], 'home/history-intern-atlasworks'],
    [['how do i reach her'], 'home/contact'],
    [['tell me about cairn'], 'work/cairn/top'],
    [['tell me about cairn', 'what did she make it with'], 'work/cairn/tools'],
    [['tell me about cairn', 'how many copies has it sold'], 'work/cairn/sales'],
    [['tell me about cairn', 'tell me more', 'tell me more'], 'work/cairn/sales'],
    [['tell me about cairn', 'what are her skills'], 'home/skills'],
    [['list her projects', 'the second one'], 'work/cairn/top'],
    [['compare tidemap and cairn', 'which one uses leaflet', 'what was the other one made with'], 'work/cairn/tools'],
    [['she made tidemap as an intern, right?'], 'work/tidemap/top'],
    [['tell me about atlasworks', 'she was a director there, right?'], 'home/history-intern-atlasworks'],
    [['has she worked with databases'], 'home/skills'],
    [['where is she working now', 'and before that?'], 'home/history-intern-atlasworks'],
    [['where did she work before northmark'], 'home/history-intern-atlasworks'],
    [['what was her title at atlasworks'], 'home/history-intern-atlasworks'],
    [['tell me about tidemap', 'tell me about the cairn one'], 'work/cairn/top'],
    [['rubbish. a real person please'], 'home/contact'],
  ])('answers %j from %s', async (questions, id) => {
    const { stance, sources } = await ask(...questions);
    expect([stance, sources[0]?.id]).toEqual(['stated', id]);
  });

  it('answers for "it" from no other project', async () => {
    const { sources } = await ask('tell me about tidemap', 'how were its sales');
    expect(sources.map(({ id }) => id)).not.toContain('work/cairn/sales');
  });

  it('lists every job, with its dates', async () => {
    expect((await ask('where has she worked')).text).toBe(
      'History:\n- Surveyor, Northmark: 2021 – present\n- Intern, Atlasworks: June to September 2020',
    );
  });

  it('says yes for a listed skill, and leaves out what an old post says', async () => {
    const { stance, sources } = await ask('does she know qgis');
    expect([stance, sources.map(({ id }) => id)]).toEqual(['yes', ['home/skills', 'work/tidemap/tools']]);
    expect((await ask('has she used inkscape')).stance).toBe('stated');
  });

  it('keeps to a skill that the site lacks, until the topic changes', async () => {
    const turns = ['does she know mysql', 'are you sure?', 'could she learn it', 'has she ever touched it'];
    for (let count = 1; count <= turns.length; count++) {
      const { stance, text, related } = await ask(...turns.slice(0, count));
      expect([stance, text, related![0]!.line]).toEqual([
        'unknown',
        expect.stringContaining('not mention “mysql”'),
        'PostgreSQL',
      ]);
    }
    expect((await ask(...turns, 'tell me about tidemap', 'what is it built with')).text).toContain('Leaflet');
  });

  it('checks a role need by need, and says again what is missing', async () => {
    const role = 'We need:\n- QGIS\n- Blender\n- drones';
    expect(await ask(role)).toMatchObject({ stance: 'partial-fit', text: expect.stringContaining('✗ Blender') });
    expect((await ask(role, 'what is she missing')).text).toBe(
      'Depot has nothing listed for Blender.\n- ✗ Blender: nothing listed',
    );
  });

  it('offers other sections after "that didn’t work", and none for nonsense', async () => {
    const { stance, related } = await ask('tell me about cairn', 'that didnt work');
    expect([stance, related!.some(({ id }) => id === 'work/cairn/top')]).toEqual(['unknown', false]);
    expect((await ask('zxqv plorf')).related).toEqual([]);
  });
});

describe('hours and the clock', () => {
  const HOURS = [
    { id: 'hours', title: 'Opening hours', text: 'Monday & Tuesday closed. Wednesday to Sunday 6pm-1am.' },
  ];
  const at = async (time: string, question: string, card = 'card: { timezone: Asia/Tokyo }') => {
    const { contract } = await (await openContent(HOURS, [], card)).plan(question, { now: new Date(time) });
    return `${contract.stance}: ${contract.statements[0]?.text}`;
  };

  it.each([
    // The first of January 2026 was a Thursday, and Tokyo is nine hours ahead.
    ['2026-01-01T10:00Z', 'are you open right now?', 'yes: Depot is open on Thursday: 6pm-1am.'],
    ['2026-01-01T03:00Z', 'are you open right now?', 'no: Depot is open on Thursday: 6pm-1am.'],
    ['2026-01-04T15:30Z', 'are you open now', 'yes: Depot is open on Sunday: 6pm-1am.'],
    ['2026-01-04T16:30Z', 'are you open today', 'no: Depot is closed on Monday.'],
    ['2026-01-06T03:00Z', 'are you open tomorrow', 'yes: Depot is open on Wednesday: 6pm-1am.'],
  ])('at %s, "%s"', async (time, question, expected) => expect(await at(time, question)).toBe(expected));

  it('gives no verdict without the site’s time zone', async () =>
    expect(await at('2026-01-02T12:00Z', 'are you open now?', '')).toMatch(/^stated: Depot is open on/));
});

it('tells "A to B" from "B to A"', async () => {
  const scout = await openContent([
    { id: 'a', title: 'Convert miles to metres', text: 'To convert miles to metres, multiply. Convert with care.' },
    { id: 'b', title: 'Convert metres to miles', text: 'Divide by 1609, and round as you like.' },
  ]);
  expect((await scout.plan('convert metres to miles')).retrieved[0]!.id).toBe('b');
});

it('finds a person’s card in sentences and headings that only look like other things', async () => {
  const scout = await openContent([
    ...page('/', 'Hello', { '': 'I draw plants, and I teach my method to anyone who asks me.' }),
    ...page('/about', 'About', {
      Papers: 'BSc Botany, St. Anne College, 2004.',
      Life: 'After years away I came back to Truro, where I live above a shop.',
    }),
    ...['Fern', 'Moss'].flatMap((name) => page(`/case-studies/${name}`, name, { '': `A book of ${name} plates.` })),
  ]);
  const answers = await Promise.all(['where is she based', 'education'].map((each) => scout.ask(each)));
  expect(answers.map(({ answer }) => answer.sources[0]?.id)).toEqual(['about/life', 'about/papers']);
});

it('knows an employer by the first word of its name, on a site whose posts say "we"', async () => {
  const scout = await openContent([
    ...page('/', 'Hello', {
      '': 'I mend boats, and I write up my work on my own site.',
      'Jobs › Rigger, Ostrand Marine': '2020 – 2022\n\nSpliced rope.',
      'Jobs › Painter, Long Quay': '2018 – 2020\n\nPainted hulls all day long.',
    }),
    { id: 'post/top', title: 'Launch', url: '/launch', date: '2021-05-01', text: 'We sanded, we painted, we sailed.' },
  ]);
  const { outline, language } = scout.knowledge;
  const namedBy = (text: string) => outline.find(readWords(text, language)).map(({ subject }) => subject.name);
  expect([outline.card.isPerson, namedBy('ostrand'), namedBy('long')]).toEqual([true, ['Rigger, Ostrand Marine'], []]);
});

it.each([
  ['a manual', 'en', `I wrote this, so I know my own. I hope it helps me. ${'You can set your own. '.repeat(6)}`],
  ['a shop whose "your" is also "her"', 'es', 'Traiga su bici. Su casco, sus luces y su candado van con su pedido.'],
])('does not take %s for a person’s site', async (_, language, text) => {
  const settings = { path: 'scout.yaml', text: `format: 1\nname: Casa Rueda\nlanguage: ${language}` };
  const passages = page('/', 'Casa Rueda', { '': text });
  const { outline } = await compile(settings, [{ path: 'a.json', text: JSON.stringify({ passages }) }]);
  expect(outline!.card.isPerson).toBe(false);
});

it('takes loose answers for a person’s site only under a person’s name', async () => {
  const { knowledge } = await openContent([{ id: 'a', text: 'I salt my pans. I find that my stews keep, for me.' }]);
  expect(knowledge.outline.card.isPerson).toBe(false);
});

it('takes a page’s whole name before a word that several entities have', async () => {
  const scout = await openContent(
    page('/kiln', 'Kiln', { '': 'It is fired on Fridays.' }),
    ['Kiln shelf', 'Kiln glove'].map((name, at) => ({ id: `e${at}`, name, facts: { price: '$4' } })),
  );
  expect((await scout.ask('tell me about kiln')).answer.sources[0]?.id).toBe('kiln/top');
});
