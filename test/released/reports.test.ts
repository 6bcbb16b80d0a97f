import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { extractRun } from '../../src/owner/eval/saved-run.ts';
import { copyReleased, lastJson, scout } from './testing.ts';

describe('the released report of scout eval', () => {
  it('gives its figures and cases', async () => {
    const at = await copyReleased();
    const { figures, cases } = extractRun(await readFile(at('eval-report.html'), 'utf8'), 'eval-report.html');
    expect(figures).toMatchObject({ correct: { value: 1, cases: 14 }, r1: { value: 1, cases: 11 } });
    expect(cases.filter(({ passed }) => passed)).toHaveLength(14);
    expect(cases[0]).toMatchObject({
      question: 'How much do lockers cost?',
      text: 'Lockers cost $12 a month and are in the basement.',
      kind: 'quoted',
      sources: ['home/storage-4518'],
    });
  });

  it('is compared case by case with the run that replaces it', async () => {
    const at = await copyReleased();
    const output = await scout('eval', at('package'), '--lexical', '--report', at('eval-report.html'));
    expect(output).toMatch(/^Since 2026-12-27T\S+: (no change|\d+ reworded)\.$/m);
  });
});

describe('the released log of reports', () => {
  it('gives its topics and votes', async () => {
    const at = await copyReleased();
    const output = await scout('report', at('package'), at('report-log.jsonl'), '--lexical', '--json');
    expect(lastJson(output)).toMatchObject({
      events: 9,
      topics: [
        { name: 'coffee', count: 2, questions: ['Do you sell coffee?', 'Is there coffee?'] },
        { name: 'swimming pool', count: 1 },
      ],
      disliked: ['welding.price', 'parking', 'home/storage', 'gift-cards', 'welding.duration'].map((source) => ({
        source,
        down: 1,
        up: 0,
      })),
    });
  });
});
