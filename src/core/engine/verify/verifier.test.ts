import { describe, expect, it } from 'vitest';
import { openExample, openContent, type Example } from '../../../../test/support/packages.ts';
import { quote } from '../contract/contract.ts';
import { Verifier, type VerifierInput } from './verifier.ts';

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
    ['shop', 'loaner', 'Loaner cars are available.'],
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
  strength: [['portfolio', 'skyfold.role', 'Imani was a senior cloud engineer at Skyfold Systems.']],
  forbidden: [['software', 'security', 'Notes are encrypted and HIPAA compliant.']],
  link: [['software', 'export', 'Open Settings and choose Export at https://elsewhere.example/export.']],
  markup: [['shop', 'loaner', 'We do not have <b>loaner cars</b>.']],
  echo: [['shop', 'loaner', 'Do we have loaner cars?']],
  reasoning: [
    ['shop', 'loaner', '<think>cars</think> We do not have loaner cars.'],
    ['shop', 'loaner', 'The user asks about loaner cars. We do not have loaner cars.'],
  ],
  repetition: [['shop', 'loaner', 'We do not have loaner cars. We do not have loaner cars.']],
  length: [['shop', 'loaner', 'We do not have loaner cars. '.repeat(20)]],
  language: [['shop', 'loaner', 'Leider haben wir keine Leihwagen.']],
  voice: [['portfolio', 'learning', 'I learned Go in three weeks to build LedgerLite.']],
  empty: [['shop', 'loaner', '']],
};

/** Every word of these is in a source, or could be. */
const MISPLACED: Draft[] = [
  ['shop', 'alignment.price rotation.price', 'Wheel alignment costs $25 and tire rotation costs $89.'],
  ['shop', 'hours', 'We are open on Saturday 8am-6pm.'],
  ['shop', 'hours', 'We are open on Sunday.'],
  ['shop', 'electric', 'We service all cars.'],
  ['shop', 'loaner', 'No, no loaner cars are not available.'],
  ['shop', 'loaner', 'Text: We do not have loaner cars.'],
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

const EXAMPLES = ['shop', 'portfolio', 'software', 'guesthouse'] as const;
const scouts = new Map(
  await Promise.all(EXAMPLES.map(async (name) => [name as Example, await openExample(name)] as const)),
);

function check([example, ids, draft]: Draft, input: Partial<VerifierInput> = {}) {
  const { knowledge } = scouts.get(example)!;
  const known = knowledge.sources.filter(({ id }) => ` ${ids} `.includes(` ${id} `));
  expect(known.map(({ id }) => id).join(' ')).toHaveLength(ids.length);
  const evidence = known.map((source) => quote(source));
  return new Verifier({ question: '', evidence, ...input }, knowledge).check(draft);
}

/** The reasons that hold against a model that cannot read. */
function codes(...given: Parameters<typeof check>) {
  const { reasons, doubts, liberties } = check(...given);
  return [...reasons, ...doubts, ...liberties].map(({ code }) => code);
}

/** A draft on one passage: rejected, left to a second reading, or shown as it is by a model that reads. */
async function outcome(text: string, draft: string, question = '') {
  const { knowledge } = await openContent([{ id: 'page', title: 'Details', text }]);
  const evidence = knowledge.sources.map((source) => quote(source));
  const { reasons, doubts } = new Verifier({ question, evidence }, knowledge).check(draft);
  return reasons.length > 0 ? 'rejected' : doubts.length > 0 ? 'doubted' : 'shown';
}

for (const [code, drafts] of Object.entries(FALSE))
  it.each(drafts)(`gives the reason ${code} on the %s’s %s: %j`, (...draft) => expect(codes(draft)).toContain(code));

it.each(MISPLACED)('objects, on the %s’s %s: %j', (...draft) => expect(codes(draft)).not.toEqual([]));

it.each(TRUE)('accepts, on the %s’s %s: %j', (...draft) => expect(codes(draft)).toEqual([]));

describe('a model’s own wording', () => {
  const KILN = 'The kiln is fired every Monday. A firing costs $12 for members. Shelves are limited to three pieces.';

  it.each([
    ['shown', 'A firing costs $12 for members.'],
    ['shown', 'A firing does not cost $50 for members, it costs $12.'],
    ['doubted', 'The kiln is dependably fired every Monday for members.'],
    ['rejected', 'A firing costs $50 for members.'],
    ['rejected', 'A firing does not cost $12 for members.'],
    ['rejected', 'The kiln is fired every Monday by Gustav.'],
    ['rejected', 'There is no limit on pieces for shelves.'],
    ['rejected', 'The kiln is a marvellous Victorian relic, lovingly restored.'],
    ['rejected', 'Call kiln.fire() to fire the kiln every Monday.'],
    ['rejected', 'The kiln is fired every Monday, see kiln.example.'],
  ])('is %s: %s', async (expected, draft) => expect(await outcome(KILN, draft)).toBe(expected));

  it('may not deny something of the question that its source is silent on', async () => {
    const text = 'Members cannot fire their own glazes in the big kiln on Mondays.';
    const question = 'can members fire raku glazes in the big kiln?';
    expect(await outcome(text, 'Members cannot fire their own raku glazes in the big kiln.', question)).toBe(
      'rejected',
    );
    expect(await outcome(text, text, question)).toBe('shown');
    expect(await outcome('We do not sell kilns.', 'We do not sell travel kilns.', 'any travel kilns?')).toBe(
      'rejected',
    );
  });

  it('may use a piece of code that the source has', async () => {
    const text = 'Bad separators are listed in Reader.BAD_MARKS, which is read only.';
    expect(await outcome(text, 'Reader.BAD_MARKS lists bad separators.')).toBe('shown');
  });

  it('may not give to the site what the visitor does', async () => {
    const text = 'You can borrow two floats at the desk. We wash the floats every evening.';
    expect(await outcome(text, 'We borrow two floats at the desk.')).toBe('rejected');
    expect(await outcome(text, 'You wash the floats every evening.')).toBe('rejected');
    expect(await outcome(text, text)).toBe('shown');
  });
});

it('accepts the denial of a false premise', () => {
  const premise: Draft = ['portfolio', 'trailmix.technologies', 'TrailMix doesn’t use Express but uses React.'];
  expect(codes(premise, { question: 'Does TrailMix use Express?', stance: 'no' })).toEqual([]);
  const price: Draft = ['shop', 'rotation.price', 'Tire rotation is not $40, it is $25.'];
  expect(codes(price, { question: 'Is a rotation $40?' })).toEqual([]);
});

it('takes no word of the question for evidence', () => {
  const draft: Draft = ['shop', 'waiting', 'Our waiting room has free wifi and a massage chair.'];
  expect(codes(draft, { question: 'Is there a massage chair?' })).toContain('unsupported');
  expect(check(draft, { question: 'Is there a massage chair?' }).isFromQuestion).toBe(true);
});

it('holds a reply to its stance, its subjects and the value that was asked for', () => {
  const subjects = [scouts.get('shop')!.knowledge.entity('rotation')!];
  const reply = (draft: string) =>
    codes(['shop', 'rotation.price', draft], { question: 'Does a rotation cost $40?', stance: 'no', subjects });
  expect(reply('No, tire rotation costs $25.')).toEqual([]);
  expect(reply('Yes, tire rotation costs $25.')).toEqual(['stance']);
  expect(reply('No, it costs $25.')).toEqual(['incomplete']);
  expect(reply('No, tire rotation has a price.')).toContain('incomplete');
});

it('holds a verdict to the very thing that was asked about', () => {
  const reply = (draft: string) =>
    codes(['software', 'desktop.platforms', draft], { question: 'Does the app run on macOS?', stance: 'yes' });
  expect(reply('Yes, the platforms of the app include macOS.')).toEqual([]);
  expect(reply('Yes, the platforms of the app include Windows.')).toEqual(['incomplete']);
  expect(codes(['shop', 'payment', 'We take cash.'], { question: 'Do you take checks?', stance: 'no' })).toContain(
    'incomplete',
  );
});

it('cites, for each sentence, the source that it aligns with', () => {
  const { sentences } = check(['shop', 'loaner waiting', 'We have no loaner cars. Our waiting room has free wifi.']);
  expect(sentences.map(({ sources }) => sources.map(({ id }) => id))).toEqual([['loaner'], ['waiting']]);
});

it('lets a key in slight words claim its value', async () => {
  const facts = { 'club type': 'rowing', 'based in': 'Ely' };
  const { knowledge } = await openContent([], [{ id: 'oars', name: 'Fen Oars', facts }]);
  const verifier = new Verifier({ question: '', evidence: knowledge.sources.map((each) => quote(each)) }, knowledge);
  expect(verifier.checkStrictly('The club is based in Ely.')).toEqual([]);
  expect(verifier.checkStrictly('The club type is Ely.')).toMatchObject([{ code: 'owner' }]);
});
