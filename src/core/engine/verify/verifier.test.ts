import { beforeAll, describe, expect, it } from 'vitest';
import { openExample, openContent, type Example } from '../../../../test/support/packages.ts';
import { quote } from '../contract/statement.ts';
import type { Scout } from '../scout.ts';
import type { Requirements } from './requirements.ts';
import { Verifier } from './verifier.ts';

type Draft = [example: Example, sources: string, draft: string];

const FALSE: Record<string, Draft[]> = {
  number: [
    ['shop', 'alignment.price', 'A wheel alignment costs $98.'],
    ['shop', 'alignment.price', 'A wheel alignment costs £89.'],
    ['shop', 'alignment.time', 'A wheel alignment takes two hours.'],
    ['shop', 'hours', 'We are open Mon-Fri until 19:00.'],
    ['shop', 'alignment-warranty', 'Alignments are guaranteed for 90 months.'],
  ],
  owner: [['software', 'studio.seats studio.storage', 'The Studio plan has 100 seats.']],
  joined: [
    ['shop', 'alignment.price rotation.price', 'Wheel alignment includes tire rotation.'],
    ['portfolio', 'trailmix-about debugging', 'TrailMix was built at Skyfold Systems.'],
  ],
  name: [['portfolio', 'trailmix.technologies', 'TrailMix uses React and Express.']],
  unsupported: [['shop', 'waiting', 'Our waiting room has free wifi, coffee and a playground.']],
  negation: [
    ['shop', 'payment', 'We take checks.'],
    ['shop', 'loaner', 'No, no loaner cars are not available.'],
    ['shop', 'payment', 'We do not take cash.'],
    ['software', 'refunds', 'Monthly payments are refundable.'],
    ['software', 'solo.single sign-on', 'The Solo plan has single sign-on.'],
    ['portfolio', 'trailmix.technologies', 'TrailMix doesn’t use React but uses Node.js.'],
    ['shop', 'shuttle', 'Our shuttle runs not only on weekdays.'],
  ],
  condition: [
    ['shop', 'shuttle', 'Our shuttle runs on weekdays.'],
    ['shop', 'own-tires', 'We install tires that you bought elsewhere.'],
    ['guesthouse', 'kids', 'Cots are available.'],
    ['shop', 'returns', 'You can return tires within 30 days.'],
  ],
  strength: [
    ['portfolio', 'skyfold.role', 'Imani was a senior cloud engineer at Skyfold Systems.'],
    ['shop', 'electric', 'We service all cars.'],
  ],
  forbidden: [['software', 'security', 'Notes are encrypted and HIPAA compliant.']],
  link: [['software', 'export', 'Open Settings and choose Export at https://elsewhere.example/export.']],
  markup: [['shop', 'loaner', 'We do not have **loaner cars**.']],
  echo: [['shop', 'loaner', 'Text: We do not have loaner cars.']],
  reasoning: [
    ['shop', 'loaner', '<think>cars</think> We do not have loaner cars.'],
    ['shop', 'loaner', 'The user asks about loaner cars. We do not have loaner cars.'],
  ],
  repetition: [['shop', 'loaner', 'We do not have loaner cars. We do not have loaner cars.']],
  length: [['shop', 'loaner', 'We do not have loaner cars. '.repeat(20)]],
  language: [['shop', 'loaner', 'Leider haben wir keine Leihwagen.']],
  voice: [['portfolio', 'learning', 'I learned Go in three weeks to build LedgerLite.']],
  cut: [['shop', 'waiting', 'Our waiting room has free wifi and']],
  empty: [
    ['shop', 'loaner', ''],
    ['shop', 'loaner', 'I have no information about loaner cars.'],
  ],
};

/** Every word of these is in a source, or could be. */
const MISPLACED: Draft[] = [
  ['shop', 'alignment.price rotation.price', 'Wheel alignment costs $25 and tire rotation costs $89.'],
  ['shop', 'hours', 'We are open on Saturday 8am-6pm.'],
  ['shop', 'hours', 'We are open on Sunday.'],
  ['portfolio', 'trailmix-about skyfold.role', 'The project was built during the internship.'],
  ['portfolio', 'trailmix.technologies ledgerlite.technologies', 'LedgerLite uses React.'],
  ['guesthouse', 'checkin', 'Check-in is by 10am.'],
  ['guesthouse', 'attic.price', 'The Attic Room costs £85.'],
  ['guesthouse', 'attic.price', 'The Attic Room costs £85 per person.'],
  ['guesthouse', 'attic.price', 'The Attic Room used to cost £85 per night.'],
  ['guesthouse', 'breakfast', 'Breakfast is served from 7:30 to 9:30.'],
  ['guesthouse', 'kids', 'Children stay free.'],
  ['guesthouse', 'smoking', 'Smoking is allowed.'],
  ['guesthouse', 'smoking', 'Smoking is not allowed.'],
  ['guesthouse', 'season', 'The guesthouse is open from October to March.'],
  ['guesthouse', 'vouchers', 'We post gift vouchers outside the UK.'],
  ['portfolio', 'skyfold.role', 'Imani was a cloud engineer at Skyfold Systems.'],
  ['portfolio', 'learning', 'Imani taught Go in three weeks to build LedgerLite.'],
  ['software', 'late-fees', 'We charge late fees.'],
  ['software', 'studio.seats studio.storage', 'The Studio plan has 10 GB.'],
  ['software', 'refunds', 'Monthly payments are refunded within 30 days.'],
  ['shop', 'alignment.done by', 'Dana Okafor is done by wheel alignment.'],
  ['shop', 'installation.includes', 'Wheel balancing includes tire installation.'],
];

const TRUE: Draft[] = [
  ['shop', 'alignment.price', 'A wheel alignment is 89 dollars.'],
  ['shop', 'alignment.price', 'It costs $89.00.'],
  ['shop', 'alignment.time', 'A wheel alignment takes around 60 minutes.'],
  ['shop', 'alignment.time', 'A wheel alignment takes one hour.'],
  ['shop', 'alignment.price rotation.price', 'Wheel alignment costs $89, and tire rotation costs $25.'],
  ['shop', 'hours', 'We’re open Monday to Friday from 8:00 to 18:00.'],
  ['shop', 'hours', 'We are not open on Sundays.'],
  ['shop', 'payment', 'We accept Visa, but we don’t accept checks.'],
  ['shop', 'loaner', 'Unfortunately, loaner cars are not available.'],
  ['shop', 'cancelling', 'You can cancel at no charge up to two hours before your appointment.'],
  ['shop', 'alignment.done by', 'Dana Okafor does the wheel alignment.'],
  ['software', 'studio.seats studio.storage', 'The Studio plan has 10 seats.'],
  ['guesthouse', 'attic.price', 'The Attic Room is £85 a night.'],
  ['guesthouse', 'checkin', 'You can check in from 3pm.'],
  ['guesthouse', 'smoking', 'You can smoke on the terrace.'],
  ['software', 'fleet.storage', 'The Fleet plan includes 1000 GB of storage.'],
  ['software', 'refunds', 'Monthly payments are not refundable.'],
  ['portfolio', 'learning', 'They learned Go in 3 weeks to create LedgerLite.'],
];

describe.each([
  ['without the encoder', true],
  ['with the encoder', false],
])('%s', (_, lexical) => {
  const scouts: Partial<Record<Example, Scout>> = {};
  beforeAll(async () => {
    for (const example of ['shop', 'portfolio', 'software', 'guesthouse'] as const)
      scouts[example] = await openExample(example, { lexical });
  });

  async function check([example, ids, draft]: Draft, question = '', requirements?: Requirements) {
    const { knowledge, semantics } = scouts[example]!;
    const known = knowledge.sources.filter(({ id }) => ` ${ids} `.includes(` ${id} `));
    expect(known.map(({ id }) => id).join(' ')).toHaveLength(ids.length);
    const statements = known.map((source) => quote(source));
    return new Verifier({ question, statements, requirements }, knowledge, semantics?.encoder).check(draft);
  }
  const codes = async (...args: Parameters<typeof check>) => (await check(...args)).reasons.map(({ code }) => code);

  for (const [code, drafts] of Object.entries(FALSE))
    it.each(drafts)(`gives the reason ${code} on the %s’s %s: %j`, async (...draft) =>
      expect(await codes(draft)).toContain(code),
    );

  it.each(MISPLACED)('rejects, on the %s’s %s: %j', async (...draft) => expect(await codes(draft)).not.toEqual([]));

  it.each(TRUE)('accepts, on the %s’s %s: %j', async (...draft) => expect((await check(draft)).reasons).toEqual([]));

  it('accepts the denial of a false premise', async () => {
    const premise: Draft = ['portfolio', 'trailmix.technologies', 'TrailMix doesn’t use Express but uses React.'];
    expect(await codes(premise, 'Does TrailMix use Express?')).toEqual([]);
    const price: Draft = ['shop', 'rotation.price', 'Tire rotation is not $40, it is $25.'];
    expect(await codes(price, 'Is a rotation $40?')).toEqual([]);
  });

  it('takes no word of the question for evidence', async () => {
    const draft: Draft = ['shop', 'waiting', 'Our waiting room has free wifi and a massage chair.'];
    expect(await codes(draft, 'Is there a massage chair?')).toContain('unsupported');
  });

  it('holds a reply to its stance, its entity and its question', async () => {
    const requirements: Requirements = { stance: 'no', entities: [scouts.shop!.knowledge.entity('rotation')!] };
    const reply = (draft: string) => codes(['shop', 'rotation.price', draft], 'Is a rotation $40?', requirements);
    expect(await reply('No, tire rotation costs $25.')).toEqual([]);
    expect(await reply('Yes, tire rotation costs $25.')).toEqual(['stance']);
    expect(await reply('No, it costs $25.')).toEqual(['entity']);
    expect(await reply('No, tire rotation has a price.')).toContain('incomplete');
    const aside = codes(['shop', 'payment', 'We take cash.'], 'Do you take checks?', { stance: 'no', entities: [] });
    expect(await aside).toContain('question');
  });

  it('holds a yes to the very item that was asked about', async () => {
    const reply = (draft: string) =>
      codes(['software', 'desktop.platforms', draft], 'Does the app run on macOS?', { stance: 'yes', entities: [] });
    expect(await reply('Yes, the platforms of the app include macOS.')).toEqual([]);
    expect(await reply('Yes, the platforms of the app include Windows.')).toEqual(['question']);
  });

  it('cites, for each sentence, the source that it aligns with', async () => {
    const { sentences } = await check([
      'shop',
      'loaner waiting',
      'We have no loaner cars. Our waiting room has free wifi.',
    ]);
    expect(sentences.map(({ sources }) => sources.map(({ id }) => id))).toEqual([['loaner'], ['waiting']]);
  });
});

it('lets a key in slight words claim its value', async () => {
  const facts = { 'club type': 'rowing', 'based in': 'Ely' };
  const { knowledge } = await openContent([], [{ id: 'oars', name: 'Fen Oars', facts }]);
  const verifier = new Verifier({ question: '', statements: knowledge.sources.map((each) => quote(each)) }, knowledge);
  expect((await verifier.check('The club is based in Ely.')).reasons).toEqual([]);
  expect((await verifier.check('The club type is Ely.')).reasons).toMatchObject([{ code: 'owner' }]);
});
