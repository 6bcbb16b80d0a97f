import { describe, expect, it } from 'vitest';
import { SETTINGS } from '../../../test/support/documents.ts';
import { Scout } from '../../core/engine/scout.ts';
import { compile } from '../../core/knowledge/compile.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { FIGURES, MEANINGS, measure, missedGates } from './figures.ts';
import { describeChanges, renderReport } from './html-report.ts';
import { readCases, runCases, type Row } from './owner-cases.ts';
import { extractRun, faultsOf, saveRun } from './saved-run.ts';

const content = (price: string) => `entities:
  - { id: rye, name: Rye loaf, url: /rye, facts: { price: ${price}, weight: 800 g } }
  - { id: bun, name: Bun, facts: { price: $1, weight: 50 g } }`;
const CASES = `cases:
  - conversation:
      - { question: How much is the rye loaf?, expect: { mentions: $5, link: /rye } }
      - { question: What is its weight?, expect: { sources: rye.weight, avoids: 50 g } }
  - { question: "Do you rent </script><img src=x> kayaks?", expect: { stance: unknown } }`;

async function run(price: string, cases = CASES) {
  const scout = new Scout(
    await openKnowledge(
      await compile({ path: 'scout.yaml', text: SETTINGS }, [{ path: 'a.yaml', text: content(price) }]),
    ),
  );
  const rows: Row[] = [];
  for await (const row of runCases(readCases({ path: 'cases.yaml', text: cases }, scout.knowledge), scout))
    rows.push(row);
  return { rows, saved: saveRun(rows, measure(rows)) };
}

describe('the owner’s cases', () => {
  it('carries a conversation from turn to turn', async () => {
    expect((await run('$5')).rows.map(faultsOf)).toEqual([[], [], []]);
  });

  it('says why a case fails, and misses the gate', async () => {
    const { rows, saved } = await run('$6');
    expect(faultsOf(rows[0]!)).toEqual(['it does not mention "$5"']);
    expect(missedGates(['correct=1', 'declined=1'], saved.figures)).toEqual(['correct: 0.667 is below 1']);
  });

  it.each([
    ['cases:\n  - question: A\n    expect: { mention: B }', 'cases.yaml:3: unknown key "mention"'],
    ['cases:\n  - question: A\n    expect: { stance: maybe }', 'cases.yaml:3: "stance" expected one of'],
    ['cases:\n  - id: a', 'cases.yaml:2: "cases" needs, in each case, either a question or a conversation'],
    ['cases:\n  - question: A\n    about: cake', 'cases.yaml:3: no entity has the id "cake"'],
  ])('names the line of a fault (%#)', async (cases, message) => {
    await expect(run('$5', cases)).rejects.toThrow(message);
  });
});

describe('figures', () => {
  it('counts each over the cases that it applies to', () => {
    const figures = measure([
      {
        labels: { expect: { sources: ['a'], stance: 'yes' } },
        result: { stance: 'no', retrieved: ['b', 'a'], sources: ['b'] },
      },
      { labels: { expect: { stance: 'unknown' } }, result: { stance: 'clarify' } },
      { labels: { ok: false }, result: { ok: false } },
    ]);
    expect(figures).toMatchObject({
      r1: { value: 0 },
      mrr: { value: 0.5 },
      misanswered: { value: 1 },
      reversed: { value: 1 },
      accuracy: { value: 0.5, cases: 2 },
      caught: { value: 1 },
    });
    expect(() => missedGates(['speed=1'], figures)).toThrow('There is no figure "speed"');
  });
});

describe('a report', () => {
  it('counts removed cases, and tells a question from the same one that opens a conversation', async () => {
    const twice = `${CASES}\n  - { question: How much is the rye loaf?, expect: { mentions: $6 } }`;
    const [whole, fewer] = [(await run('$6', twice)).saved, (await run('$6')).saved];
    expect([describeChanges(whole, whole), describeChanges(fewer, whole)]).toEqual(['no change', '1 removed']);
  });

  it('explains every figure', () => expect(Object.keys(MEANINGS).sort()).toEqual(Object.keys(FIGURES).sort()));

  it('calls an id that the package lacks a mistake in the case', async () => {
    const { result, ...row } = (
      await run('$5', 'cases: [{ question: How much is a bun?, expect: { sources: bun.cost } }]')
    ).rows[0]!;
    expect(faultsOf({ ...row, result: { ...result, absent: ['bun.cost'] } })).toEqual([
      'the case has a mistake: no source has the id "bun.cost"',
    ]);
  });

  it('shows plots, traces and the change, and keeps text as text', async () => {
    const [earlier, { rows, saved }] = [(await run('$5')).saved, await run('$6')];
    const html = renderReport('<b>Shop', rows, saved, earlier);
    expect(describeChanges(saved, earlier)).toBe('1 broken');
    expect(html).toMatch(
      /words alone[^]*<mark>broken<\/mark>[^]*Earlier[^]*Retrieved[^]*Stages[^]*\(-0\.33\)[^]*The share of cases/,
    );
    const unjudged = { ...rows[0]!, labels: {} };
    expect(renderReport('Shop', [unjudged], saved)).toMatch(/0 of 0 passed[^]*>asked</);
    expect(html).not.toMatch(/<img|<b>Shop/);
    expect(extractRun(html, 'r.html')).toEqual(saved);
    expect(() => extractRun('<p>My page', 'r.html')).toThrow('r.html is not a report');
  });
});
