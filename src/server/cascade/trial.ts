import { Refusal } from '../gateway/refusal.ts';
import type { CallBudget } from './call-budget.ts';
import type { Cascade } from './cascade.ts';
import { measureCertificate, MIN_TO_CALIBRATE, MIN_TO_CERTIFY, passes, type Outcome } from './certificate.ts';
import type { Student } from './chat-model.ts';
import type { Task } from './task.ts';
import { isSameStudent, type Version } from './versions.ts';
import { sampleAndVote, SAMPLES } from './vote.ts';

/** The limit for each held-out split. More rows would cost calls, and hardly tighten the bound. */
const MAX_ROWS = 1000;
const UNANSWERED: Outcome = { confidence: 0, agrees: false };

/**
 * A student's next trial needs new test rows, since repeated trials on the same rows would eventually pass by chance.
 * Rows that existed when a rolled-back version was registered are excluded, since they gave a wrong certificate.
 */
function startOrResumeTrial({ trainingRows, versions }: Cascade, task: string, student: Student): Version {
  const earlier = versions.of(task).filter((version) => isSameStudent(version, student) && version.rows > 0);
  const [last] = earlier;
  if (last?.trial) return last;
  const since = earlier.find(({ state }) => state === 'rolled-back')?.rows;
  const choosing = trainingRows.numbers(task, 'choose', MAX_ROWS, since);
  const measuring = trainingRows.numbers(task, 'measure', MAX_ROWS, since);
  const fresh = measuring.filter((number) => number > (last?.rows ?? 0)).length;
  if (choosing.length < MIN_TO_CALIBRATE || fresh < MIN_TO_CERTIFY) {
    throw new Refusal('rows', {
      detail:
        `"${task}" has ${choosing.length} of the ${MIN_TO_CALIBRATE} that choose a threshold, ` +
        `and ${fresh} of the ${MIN_TO_CERTIFY} that measure it and are new to ${student.model}.`,
    });
  }
  const trial = { choosing, measuring, outcomes: [] };
  return versions.save({ ...versions.next(task, student, 'on-trial'), rows: trainingRows.newest(task), trial });
}

/**
 * Evaluates a student on held-out rows until the budget runs out, and certifies or refuses it after the last row. A
 * trial needs more calls than one request may make, so its progress is stored and the next request resumes it.
 */
export async function advanceTrial(
  cascade: Cascade,
  task: Task,
  student: Student,
  { budget, signal }: { budget: CallBudget; signal: AbortSignal },
): Promise<Version> {
  const { trainingRows, versions } = cascade;
  if (cascade.isPinned(task.name)) throw new Refusal('bad-request', { detail: `"${task.name}" is pinned.` });

  const evaluateRow = async (number: number, samples: CallBudget): Promise<Outcome> => {
    const row = trainingRows.get(task.name, number);
    if (!row) return UNANSWERED;
    const { messages, maxTokens, format, answer } = row;
    const request = {
      ...trainingRows.withExamples(task.name, { messages, maxTokens, format }),
      task: task.name,
      signal,
    };
    const { confidence, winner } = await sampleAndVote(student, request, task, samples);
    return winner ? { confidence, agrees: winner.label === task.read(answer)?.label } : UNANSWERED;
  };

  const version = startOrResumeTrial(cascade, task.name, student);
  const { choosing = [], measuring = [], outcomes: before = [] } = version.trial ?? {};
  const rows = [...choosing, ...measuring];
  const outcomes = [...before];
  const saveProgress = (): Version => {
    // Another request may have gone on with this trial meanwhile, or deleted it.
    const stored = versions.of(task.name).find(({ number }) => number === version.number);
    if (stored?.trial?.outcomes.length !== before.length) return stored ?? version;
    if (outcomes.length < rows.length) return versions.save({ ...version, trial: { choosing, measuring, outcomes } });
    const certificate = measureCertificate(outcomes.slice(0, choosing.length), outcomes.slice(choosing.length));
    const state = passes(certificate) ? 'certified' : 'refused';
    return versions.save({ ...version, state, certificate, trial: undefined });
  };
  try {
    for (const number of rows.slice(before.length)) {
      const samples = budget.branch(SAMPLES);
      if (!samples) break;
      outcomes.push(await evaluateRow(number, samples));
    }
  } catch (error) {
    saveProgress();
    throw error;
  }
  return saveProgress();
}
