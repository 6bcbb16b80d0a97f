import { createHash } from 'node:crypto';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { keepReport } from '../../../e2e/qualify/save-results.ts';
import { unmet } from '../../core/cases/expectations.ts';
import { publicCases, spread } from '../../core/cases/public-cases.ts';
import { NO_USAGE } from '../../core/runtime/usage.ts';
import { runCases } from '../../owner/eval/owner-cases.ts';
import { readConversations } from '../../owner/eval/read-conversations.ts';
import { openScout } from '../../owner/package/open-scout.ts';
import { makeReport, type AnswerRecord, type Run } from './results.ts';

const usage = { ...NO_USAGE, calls: 1, readTokens: 50, readMs: 2000, writtenTokens: 10, writtenMs: 1000 };
const good: AnswerRecord = {
  question: 'Q',
  text: 'A',
  stance: 'yes',
  kind: 'generated',
  sources: [],
  prose: false,
  unmet: [],
  ms: 1,
  calls: 1,
  usage,
};

/** Ten answers: those given, and good ones for the rest. */
function runWith(changes: Partial<AnswerRecord>[], more: Partial<Run> = {}): Run {
  return {
    at: '2026-01-01T00:00:00.000Z',
    site: { name: 'Shop', bundle: 'bundle.json' },
    device: { userAgent: 'Test', cores: 2, isolated: true },
    model: { runtime: 'cpu', name: 'Model', downloadedBytes: 0, loadMs: 1 },
    answers: Array.from({ length: 10 }, (_, at) => ({ ...good, ms: (at + 1) * 100, ...changes[at] })),
    ...more,
  };
}

const times = (count: number, change: Partial<AnswerRecord>): Partial<AnswerRecord>[] => Array(count).fill(change);

describe('a report', () => {
  it('takes its times and shares from the answers that called the model', () => {
    const { passed, figures } = makeReport(runWith(times(2, { kind: 'notice', calls: 0, usage: NO_USAGE })));
    expect(passed).toBe(true);
    expect(figures).toEqual({
      correct: 1,
      generated: 1,
      late: 0,
      callsAnAnswer: 1,
      medianMs: 600,
      p95Ms: 1000,
      calls: { traces: 8, runtime: 8 },
      tokensPerSecond: { prompt: 25, reply: 10 },
    });
  });

  it('passes at its gates', () => {
    const run = runWith([{ unmet: ['wrong'] }, { ended: 'deadline' }, ...times(4, { kind: 'quoted' })]);
    expect(makeReport(run).failures).toEqual([]);
  });

  it.each<[string, Run, RegExp]>([
    ['wrong answers', runWith(times(2, { unmet: ['wrong'] })), /80% of answers are as expected/],
    ['too few generated', runWith(times(5, { kind: 'quoted' })), /50% of answers are generated/],
    [
      'a model too slow to be called',
      runWith(times(5, { kind: 'quoted', prose: true, calls: 0, usage: NO_USAGE })),
      /50% of answers are generated/,
    ],
    ['a slow model', runWith(times(2, { ended: 'deadline' })), /deadline/],
    ['a failing model', runWith([{ ended: 'error' }]), /failed while/],
    ['miscounts that cancel out', runWith([{ calls: 2 }, { usage: { ...usage, calls: 2 } }]), /For 2 .* differ/],
    ['a runtime that was lost', runWith([{ usage: undefined }]), /differ/],
    ['a step down', runWith([], { demanded: 'webgpu' }), /ran on cpu, not on webgpu/],
    ['no cases', runWith([], { answers: [] }), /never called/],
    ['no model', runWith([], { model: undefined, error: 'No adapter.' }), /No adapter/],
  ])('fails on %s', (_, run, reason) => {
    const { passed, failures } = makeReport(run);
    expect(passed).toBe(false);
    expect(failures[0]).toMatch(reason);
  });

  it('is kept read-only under its digest, and never overwritten', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'scout-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const path = await keepReport(folder, 'run.json', '{}');
    expect(path).toContain(
      createHash('sha256')
        .update(await readFile(path))
        .digest('hex')
        .slice(0, 12),
    );
    expect((await stat(path)).mode & 0o222).toBe(0);
    await expect(keepReport(folder, 'run.json', '{}')).rejects.toThrow('EEXIST');
  });
});

describe('cases', () => {
  it('are sampled evenly', () => {
    expect(spread([1, 2, 3, 4, 5, 6], 3)).toEqual([1, 3, 5]);
    expect(spread([1, 2], Infinity)).toEqual([1, 2]);
  });

  it('of the example, its own and the public ones, are all met with no model', async () => {
    const scout = await openScout('knowledge', { lexical: true });
    for (const cases of [await readConversations('knowledge', undefined, scout.knowledge), await publicCases(scout)]) {
      expect(cases.length).toBeGreaterThan(10);
      for await (const row of runCases(cases, scout)) expect(unmet(row), row.question).toEqual([]);
    }
  });
});
