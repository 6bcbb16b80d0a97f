import { Refusal } from '../gateway/refusal.ts';
import type { CallBudget } from './call-budget.ts';
import type { Cascade } from './cascade.ts';
import { examine, LEAST_TO_CALIBRATE, LEAST_TO_CERTIFY, passes, type Outcome } from './certificate.ts';
import type { Student } from './chat-model.ts';
import type { Task } from './task.ts';
import { isSameStudent, type Version } from './versions.ts';
import { poll, SAMPLES } from './vote.ts';

/** Of each half. More would cost calls, and hardly move the bound. */
const MOST_ROWS = 1000;
const UNANSWERED: Outcome = { confidence: 0, agrees: false };

/**
 * A version on trial, new or left unfinished. A student's next trial waits for new rows, since tries enough on the same
 * ones would pass by chance. Rows that earned a certificate since rolled back have misled once, and do not count.
 */
function enter({ lessons, versions }: Cascade, task: string, student: Student): Version {
  const earlier = versions.of(task).filter((version) => isSameStudent(version, student) && version.rows > 0);
  const [last] = earlier;
  if (last?.trial) return last;
  const since = earlier.find(({ state }) => state === 'rolled-back')?.rows;
  const choosing = lessons.numbers(task, 'choose', MOST_ROWS, since);
  const measuring = lessons.numbers(task, 'measure', MOST_ROWS, since);
  const fresh = measuring.filter((number) => number > (last?.rows ?? 0)).length;
  if (choosing.length < LEAST_TO_CALIBRATE || fresh < LEAST_TO_CERTIFY) {
    throw new Refusal('rows', {
      detail:
        `"${task}" has ${choosing.length} of the ${LEAST_TO_CALIBRATE} that choose a threshold, ` +
        `and ${fresh} of the ${LEAST_TO_CERTIFY} that measure it and are new to ${student.model}.`,
    });
  }
  const trial = { choosing, measuring, outcomes: [] };
  return versions.save({ ...versions.next(task, student, 'on-trial'), rows: lessons.newest(task), trial });
}

/**
 * Tries a student on held-out rows for as long as the tab has calls, and decides once it has met them all. A trial
 * takes more calls than one request may make, so it is stored and taken up again by the next.
 */
export async function advanceTrial(
  cascade: Cascade,
  task: Task,
  student: Student,
  { tab, signal }: { tab: CallBudget; signal: AbortSignal },
): Promise<Version> {
  const { lessons, versions } = cascade;
  if (cascade.isPinned(task.name)) throw new Refusal('bad-request', { detail: `"${task.name}" is pinned.` });

  const tryOn = async (number: number, samples: CallBudget): Promise<Outcome> => {
    const lesson = lessons.get(task.name, number);
    if (!lesson) return UNANSWERED;
    const { messages, maxTokens, format, answer } = lesson;
    const turn = { ...lessons.withExamples(task.name, { messages, maxTokens, format }), task: task.name, signal };
    const { confidence, winner } = await poll(student, turn, task, samples);
    return winner ? { confidence, agrees: winner.label === task.read(answer)?.label } : UNANSWERED;
  };

  const version = enter(cascade, task.name, student);
  const { choosing = [], measuring = [], outcomes: before = [] } = version.trial ?? {};
  const [rows, outcomes] = [[...choosing, ...measuring], [...before]];
  const keep = (): Version => {
    // Another request may have gone on with this trial meanwhile, or deleted it.
    const stored = versions.of(task.name).find(({ number }) => number === version.number);
    if (stored?.trial?.outcomes.length !== before.length) return stored ?? version;
    if (outcomes.length < rows.length) return versions.save({ ...version, trial: { choosing, measuring, outcomes } });
    const certificate = examine(outcomes.slice(0, choosing.length), outcomes.slice(choosing.length));
    const state = passes(certificate) ? 'certified' : 'refused';
    return versions.save({ ...version, state, certificate, trial: undefined });
  };
  try {
    for (const number of rows.slice(before.length)) {
      const samples = tab.branch(SAMPLES);
      if (!samples) break;
      outcomes.push(await tryOn(number, samples));
    }
  } catch (error) {
    keep();
    throw error;
  }
  return keep();
}
