import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { folderOf, SETTINGS } from '../../../../test/support/documents.ts';
import { openContent, openExample, scripted } from '../../../../test/support/packages.ts';
import { openScout } from '../../../owner/package/open-scout.ts';
import type { Scout } from '../scout.ts';
import type { Answer } from '../types/answer.ts';
import type { Runtime } from '../types/runtime.ts';

const COVER = 'How long does the road hazard cover last?';
const TRUE = 'The cover lasts for 24 months from the day of fitting.';
const [FALSE, VAGUE] = ['The cover lasts for 12 months.', 'The cover lasts.'];
const QUOTE = { kind: 'quoted', runtime: 'none', text: expect.stringContaining('potholes') };

let scout: Scout;
beforeEach(async () => void (scout = await openExample('shop')));
afterEach(() => void vi.useRealTimers());

async function ask(question: string, replies: string[], traits: Partial<Runtime> = {}) {
  const model = scripted((call) => replies[call] ?? FALSE);
  scout.runtime = { ...model, ...traits };
  const updates: Answer[] = [];
  const { answer, memory } = await scout.ask(question, { onUpdate: (update) => updates.push(update) });
  return { answer, memory, updates, calls: model.calls, rungs: answer.trace.drafts.map(({ rung }) => rung) };
}

const read = (question: string, replies: string[]) => ask(question, replies, { name: 'webgpu', reads: true });

const never = () => new Promise<string>(() => undefined);

describe('the rungs', () => {
  it('shows the excerpt at once, and then a short answer, with its words marked in the excerpt', async () => {
    const { answer, updates } = await ask(COVER, [TRUE]);
    expect(updates[0]).toMatchObject(QUOTE);
    expect(answer).toMatchObject({ kind: 'generated', runtime: 'cpu', text: TRUE, attempts: 1 });
    expect(answer.sources).toMatchObject([{ text: updates[0]!.sources[0]!.text }]);
    expect(answer.parts).toEqual([{ text: TRUE, kind: 'generated', sources: [answer.sources[0]!.id] }]);
    expect(answer.trace).toMatchObject({ model: 'scripted', stages: [{ name: 'plan' }, { name: 'compose' }] });
  });

  it('tells the repair what the draft left out', async () => {
    const { answer, rungs } = await ask(COVER, [VAGUE, TRUE]);
    const [draft, repair] = answer.trace.drafts;
    expect(rungs).toEqual(['draft', 'repair']);
    expect(repair!.prompt).toContain(draft!.reasons[0]!.message);
    expect(answer.text).toBe(TRUE);
  });

  it('leaves the excerpt alone after a draft that made something up', async () => {
    const { answer, rungs } = await ask(COVER, [FALSE, TRUE]);
    expect(rungs).toEqual(['draft']);
    expect(answer).toMatchObject(QUOTE);
  });

  it.each(['hello', 'How much is a wheel alignment?', 'do you tow', 'which tire is cheapest'])(
    'calls no model for "%s", where wording adds nothing',
    async (question) => expect((await ask(question, [])).rungs).toEqual([]),
  );

  it('calls no model for steps, code or a table', async () => {
    const bodies = {
      Pairing:
        '1. Hold the pairing button for five seconds until the lamp blinks.\n2. Open the phone and choose the speaker from the list of devices that are near.',
      Logging:
        'Turn logging on like this:\n\n```sh\nspeaker config set logging.level debug --persist --restart --verbose --output /var/log/speaker/main.log\n```',
      Weights:
        '| Model | Weight with the battery fitted | Weight without the battery |\n|-|-|-|\n| Small speaker | 400 g | 310 g |\n| Large speaker | 900 g | 720 g |',
    };
    const text = Object.entries(bodies)
      .map(([title, body]) => `## ${title}\n\n${body}`)
      .join('\n\n');
    scout = await openScout(await folderOf({ 'scout.yaml': SETTINGS, 'help.md': `# Help\n\n${text}` }), {
      lexical: true,
    });
    for (const question of ['how do I do the pairing', 'how to turn logging on', 'weight of the large speaker']) {
      const { answer, rungs } = await ask(question, []);
      expect([answer.kind, rungs], question).toEqual(['quoted', []]);
    }
  });

  it('gives a CPU the marked sentences, and a GPU the whole excerpt', async () => {
    const prompts = [];
    for (const name of ['cpu', 'webgpu'] as const) {
      scout.runtime = { ...scripted(() => TRUE), name };
      prompts.push((await scout.ask(COVER)).answer.trace.drafts[0]!.prompt);
    }
    for (const prompt of prompts) expect(prompt).toMatch(/Road hazard cover.*24 months/s);
    expect(prompts.map((prompt) => prompt.includes('receipt'))).toEqual([false, true]);
  });

  it('puts the plan’s verdict before words that lack it', async () => {
    scout = await openScout('e2e/packages/bakery', { lexical: true });
    const { answer } = await ask('Do you deliver?', ['We deliver within 5 miles of the bakery.']);
    expect(answer.text).toBe('Yes. We deliver within 5 miles of the bakery.');
  });

  it('takes off a verdict that the plan does not have', async () => {
    const denial = 'It does not pay for damage from racing or vandalism.';
    const { answer } = await ask('does road hazard cover pay for racing damage', [`No. ${denial}`]);
    expect(answer).toMatchObject({ stance: 'stated', kind: 'generated', text: denial });
  });

  it('starts none that the runtime is too slow to finish', async () => {
    scout.runtime = { ...scripted(() => TRUE), speed: { prefill: 1, decode: 0.2 } };
    expect((await scout.ask(COVER)).answer).toMatchObject({ ...QUOTE, attempts: 0 });
  });

  it('leaves the excerpt when the runtime fails', async () => {
    scout.runtime = scripted(() => Promise.reject(new Error('device lost')));
    expect((await scout.ask(COVER)).answer).toMatchObject({
      ...QUOTE,
      trace: { ended: 'error', error: 'device lost' },
    });
  });
});

describe('a draft', () => {
  it.each([
    `The text says: "${TRUE}"`,
    `The text says: “${TRUE.slice(0, -1)}”, so it lasts for ever.`,
    `"${TRUE}"`,
    `According to the text, ${TRUE.toLowerCase()}`,
    `${TRUE} It also pays for a hotel.`,
    `${TRUE.slice(0, -1)}, which is a real bargain.`,
  ])('is shown without what surrounds its answer: %s', async (draft) => {
    expect((await ask(COVER, [draft])).answer).toMatchObject({ text: TRUE, kind: 'generated', attempts: 1 });
  });

  it('is not cut short where only its end speaks of what was asked', async () => {
    const draft = 'Every new tire that we fit comes with road hazard cover, which includes punctures.';
    expect((await ask('does road hazard cover include punctures', [draft])).answer.kind).not.toBe('generated');
  });

  it('is followed by a limit that it left out', async () => {
    const text =
      'Lockers hold a suitcase for 48 hours. However, they are emptied every Sunday. The keys hang on a board behind the reception desk.';
    scout = await openContent([{ id: 'lockers', title: 'Lockers', text }]);
    const { answer } = await ask('how long do lockers hold a suitcase', ['Lockers hold a suitcase for 48 hours.']);
    expect(answer.parts.map(({ kind }) => kind)).toEqual(['generated', 'quoted']);
    expect(answer.text).toContain('emptied every Sunday');
  });

  it('answers each part of a question from its own excerpt', async () => {
    const due = 'Invoices are due within 45 days.';
    const { answer } = await read(`${COVER} And when are fleet invoices due?`, [`${TRUE} ${due}`]);
    expect(answer.text).toBe(`${TRUE} ${due}`);
    expect(answer.parts.map(({ sources }) => sources)).toEqual(answer.sources.map(({ id }) => [id]));
  });
});

describe('a model that reads', () => {
  const UNSURE = 'could my kids draw something until the vehicle is ready';
  const SILENT = 'The excerpts do not mention that.';
  const OWN = 'The cover dependably lasts for 24 months from the day of fitting.';

  const openLounge = () =>
    openContent([
      {
        id: 'lounge',
        title: 'The lounge',
        text: 'Crayons and paper are kept in the lounge for kids. The lounge has a sofa.',
      },
      { id: 'keys', title: 'Keys', text: 'Leave the keys of your vehicle in the box by the door.' },
    ]);

  it('answers where Scout is unsure, and the supporting section becomes the source', async () => {
    scout = await openLounge();
    const said = 'Crayons and paper are kept in the lounge for kids.';
    const { answer, updates, memory } = await read(UNSURE, [said]);
    expect(updates[0]).toMatchObject({ stance: 'unknown', kind: 'notice', sources: [] });
    expect(answer).toMatchObject({
      stance: 'stated',
      kind: 'generated',
      text: said,
      sources: [{ id: 'lounge' }],
      attempts: 1,
    });
    expect(memory.turns.at(-1)).toMatchObject({ stance: 'stated', sources: ['lounge'] });
  });

  it('has the steps that it retells quoted as the site wrote them', async () => {
    const text = 'Kids can borrow crayons.\n\n1. Ring the bell.\n2. Sign the book.\n3. Take a box.';
    scout = await openContent([
      { id: 'crayons', title: 'The lounge', text },
      { id: 'keys', text: 'Leave your vehicle keys.' },
    ]);
    const { answer, updates } = await read(UNSURE, ['Ring the bell, sign the book and take a box.']);
    expect(updates[0]!.stance).toBe('unknown');
    expect(answer).toMatchObject({
      stance: 'stated',
      kind: 'quoted',
      text: expect.stringContaining('2. Sign the book.'),
    });
  });

  it('is the only kind that is shown the sections of an unsure question', async () => {
    scout = await openLounge();
    const { answer, rungs } = await ask(UNSURE, ['Crayons and paper are kept in the lounge for kids.']);
    expect([answer.stance, answer.kind, rungs]).toEqual(['unknown', 'notice', ['boundary']]);
  });

  it('turns an excerpt in which it finds no answer into a section that may help', async () => {
    const { answer, updates } = await read(COVER, [SILENT, SILENT]);
    expect(answer).toMatchObject({ stance: 'unknown', kind: 'notice', sources: [] });
    expect(answer.related![0]!.id).toBe(updates[0]!.sources[0]!.id);
  });

  it.each([
    ['No', 'generated'],
    ['Yes', 'quoted'],
    ['Perhaps', 'quoted'],
  ])(
    'has words of its own read again: after "%s" to whether they add anything, the answer is %s',
    async (verdict, kind) => {
      const { answer, rungs } = await read(COVER, [OWN, verdict]);
      expect([answer.kind, rungs.slice(0, 2)]).toEqual([kind, ['draft', 'second reading']]);
      expect((await ask(COVER, [OWN, verdict])).answer.kind).toBe('quoted');
    },
  );

  it('cannot talk a wrong number past the verifier, and climbs to the recovery', async () => {
    const { answer, rungs, calls } = await read(COVER, [FALSE, FALSE, TRUE]);
    expect(rungs).toEqual(['draft', 'repair', 'recovery']);
    expect(answer.text).toBe(TRUE);
    const [draft, repair, recovery] = calls.map(({ messages }) => messages);
    expect(repair!.slice(0, -1)).toEqual([...draft!, { role: 'assistant', content: FALSE }]);
    expect(recovery!.at(-1)!.content.length).toBeLessThan(draft!.at(-1)!.content.length);
  });

  it('may not repair a draft with a sentence from another section', async () => {
    const [crayons, other] = ['Kids can borrow crayons for an hour.', 'The vehicle is ready when we call you.'];
    scout = await openContent([
      { id: 'crayons', title: 'The lounge', text: crayons },
      { id: 'calls', title: 'Collection', text: other },
    ]);
    const wrong = 'Kids can borrow crayons for nine hours.';
    expect((await read(UNSURE, [other])).answer.text).toBe(other);
    expect((await read(UNSURE, [wrong, crayons])).answer.text).toBe(crayons);
    expect((await read(UNSURE, [wrong, other])).answer.text).not.toBe(other);
  });

  it('does not withdraw a sure excerpt for what it says in a repair', async () =>
    expect((await read(COVER, [FALSE, SILENT])).answer).toMatchObject({ ...QUOTE, attempts: 2 }));
});

describe('what a tool found', () => {
  it('is worded by any model, if each value stays with its owner', async () => {
    const [commuter, meridian] = ['commuter', 'meridian'].map((id) => scout.knowledge.entity(id)!);
    const says = (first = commuter!, second = meridian!) =>
      `The ${commuter!.name} costs ${first.facts.price}, while the ${meridian!.name} costs ${second.facts.price}.`;
    const question = 'compare commuter and meridian';
    expect((await ask(question, [says()])).answer).toMatchObject({
      kind: 'generated',
      text: says(),
      table: expect.anything(),
    });
    expect((await ask(question, [says(meridian, commuter)])).answer.kind).toBe('quoted');
  });

  it('denies a false premise', async () => {
    const denial = 'No, tire rotation does not cost $40: it costs $25.';
    expect((await ask('is a tire rotation $40?', [denial])).answer).toMatchObject({ stance: 'no', text: denial });
  });

  it.each([
    ['generated', 'I could not find whether we sell kayaks.'],
    ['notice', 'I could not find whether we sell kayaks, but we sell canoes.'],
    ['notice', 'We do not sell kayaks.'],
  ])('is, where nothing was found, a %s boundary after: %s', async (kind, reply) => {
    const { answer, rungs } = await ask('do you sell kayaks', [reply]);
    expect([answer.stance, answer.kind, answer.text.includes(reply), rungs]).toEqual([
      'unknown',
      kind,
      kind === 'generated',
      ['boundary'],
    ]);
  });
});

describe('a model on the CPU', () => {
  it('alone is made to quote, and reads only the marked sentences', async () => {
    const [small, large] = [scripted(() => TRUE), { ...scripted(() => TRUE), name: 'webgpu' as const }];
    for (scout.runtime of [small, large]) await scout.ask(COVER);
    const [quoting, free] = [small.calls[0]!, large.calls[0]!];
    expect([quoting.opening, free.opening]).toEqual(['The text says: "', '']);
    expect(quoting.messages.at(-1)!.content).not.toContain('vandalism');
    expect(free.messages.at(-1)!.content).toContain('vandalism');
  });

  it('has its sentence held back if the reranker prefers the excerpt, unlike one that reads', async () => {
    scout.reranker = { name: 'by length', score: async (_, text) => text.length };
    expect((await ask(COVER, [TRUE])).answer).toMatchObject(QUOTE);
    scout.runtime = { ...scripted(() => TRUE), name: 'webgpu', reads: true };
    expect((await scout.ask(COVER)).answer.text).toBe(TRUE);
  });
});

describe('stopping', () => {
  it.each([0, 1])('ends in call %i, even if the model is slow to stop', async (rung) => {
    const stop = new AbortController();
    const runtime = (scout.runtime = scripted((call) => {
      if (call < rung) return VAGUE;
      setImmediate(() => stop.abort());
      return never();
    }));
    const { answer } = await scout.ask(COVER, { signal: stop.signal });
    expect(answer).toMatchObject({ runtime: 'none', attempts: rung + 1, trace: { ended: 'stopped' } });
    expect(runtime.calls[rung]!.signal.aborted).toBe(true);
  });

  it.each([0, 1])('starts no call once stopped after %i', async (calls) => {
    const stop = new AbortController();
    const model = scripted(() => VAGUE);
    if (calls === 0) stop.abort();
    scout.runtime = {
      ...model,
      complete: (request) => model.complete(request).finally(() => model.calls.length === calls && stop.abort()),
    };
    expect((await scout.ask(COVER, { signal: stop.signal })).answer).toMatchObject({
      ...QUOTE,
      trace: { ended: 'stopped' },
    });
    expect(model.calls).toHaveLength(calls);
  });

  it('holds all rungs to one deadline', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const runtime = (scout.runtime = scripted((call) => {
      setImmediate(() => vi.advanceTimersByTime(call === 0 ? 0 : 5_001));
      if (call === 0) vi.advanceTimersByTime(10_000);
      return call === 0 ? VAGUE : never();
    }));
    const { answer } = await scout.ask(COVER);
    expect(answer).toMatchObject({ ...QUOTE, attempts: 2, trace: { ended: 'deadline' } });
    expect(runtime.calls[1]!.signal.aborted).toBe(true);
  });
});

it('calls an answer generated only after a recorded call, and never shows what failed', async () => {
  const question = fc.constantFrom(
    COVER,
    'when are fleet invoices due',
    'are you open sunday',
    'do you sell kayaks',
    'hello',
    'compare commuter and meridian',
    'where do old tires go, and when does a special order arrive',
  );
  const piece = fc.constantFrom(
    'FACT',
    'FACT',
    'Zorblat is included.',
    'It costs $777.',
    'FACT, with Zorblat.',
    'Zorblat',
    '<think>Zorblat',
  );
  const replies = fc.array(fc.array(piece, { minLength: 1, maxLength: 3 }), { minLength: 6, maxLength: 6 });
  const kinds = new Set<string>();
  await fc.assert(
    fc.asyncProperty(question, replies, fc.option(fc.nat(3)), async (asked, scripts, stopAt) => {
      const stop = new AbortController();
      const runtime = (scout.runtime = scripted((call, { messages }) => {
        if (call === stopAt) setImmediate(() => setImmediate(() => stop.abort()));
        const fact = /^Text: .*\n(.*?\.)/.exec(messages[0]!.content)?.[1] ?? '';
        return scripts[call]!.map((text) => text.replace('FACT', text === 'FACT' ? fact : fact.slice(0, -1))).join(' ');
      }));
      const shown: Answer[] = [];
      shown.push((await scout.ask(asked, { signal: stop.signal, onUpdate: (update) => shown.push(update) })).answer);

      for (const { trace, ...visible } of shown) {
        kinds.add(visible.kind);
        expect(JSON.stringify({ ...visible, ms: 0 })).not.toMatch(/Zorblat|777/);
        const generated = visible.parts.filter(({ kind }) => kind === 'generated');
        expect(visible.kind === 'generated').toBe(generated.length > 0);
        for (const { text } of generated)
          expect(trace.drafts.some((draft) => draft.text.includes(text.slice(0, -1)))).toBe(true);
      }
      expect(shown.at(-1)!.attempts).toBe(runtime.calls.length);
    }),
    { seed: 11, numRuns: 150 },
  );
  expect([...kinds].sort()).toEqual(['generated', 'notice', 'quoted']);
});
