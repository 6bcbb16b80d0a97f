import { CallBudget, CallLimit } from '../../cascade/call-budget.ts';
import { Cascade } from '../../cascade/cascade.ts';
import { lastMessageOf, type CascadeModels, type ChatRequest } from '../../cascade/chat-model.ts';
import { advanceTrial } from '../../cascade/trial.ts';
import { unlessRefused } from '../../cascade/vote.ts';
import { CONFIG_FORMAT, configSchema } from '../../gateway/config.ts';
import type { Ledger } from '../../gateway/ledger/ledger.ts';
import { FACT_TYPES, reader, SOURCE_TYPES, STUDENT_TASKS, triage, type Item } from '../agents/tasks.ts';
import { simulated } from './mock.ts';

/** Numbers from 0 up to 1, the same for the same seed: a counter through MurmurHash3's final mix. */
export function seeded(seed: number): () => number {
  const mix = (value: number): number => {
    const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let counter = mix(seed);
  return () => mix((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** The share of items that the student knows, which rises over a task's first rows. */
const KNOWN = { atFirst: 0.7, atLast: 0.95, rows: 1000 };
/** The share of unknown items that the student always gets wrong in the same way. On the rest it guesses. */
const CONSISTENTLY_WRONG = 0.2;

/** Every answer that each task can have. */
const ANSWERS: Record<string, string[]> = {
  triage: [true, false].flatMap((relevant) =>
    SOURCE_TYPES.map((type) => JSON.stringify({ reason: '', relevant, source_type: type })),
  ),
  reader: [true, false].flatMap((answers) =>
    FACT_TYPES.map((type) => JSON.stringify({ key_fact: '', answers_question: answers, fact_type: type })),
  ),
};

export interface Plan {
  days: number;
  /** Calls a day. */
  requests: number;
  seed: number;
}

export interface Day {
  day: number;
  /** The share of the calls that the student served. */
  studentShare: number;
  /** How often the student's served answers matched the teacher's. Null if it served none. */
  agreement: number | null;
  /** The share of the teacher-only cost that was saved, after paying for samples, audits and trials. */
  saved: number;
  /** The tasks that had a live student at the day's end. */
  live: string[];
}

/** What is fixed about an item: its right answer, and how the student fares on it. */
interface ItemTraits {
  right: string;
  wrong: string;
  /** From 0 to 1. The student gets the item right once its known share exceeds this. */
  difficulty: number;
  isConsistentlyWrong: boolean;
}

/** Simulates days of triage and reader calls through the real cascade, with default settings, on an empty ledger. */
export async function simulate({ days, requests, seed }: Plan, ledger: Ledger): Promise<Day[]> {
  const random = seeded(seed);
  const pick = (answers: string[] = []): string => answers[Math.floor(random() * answers.length)] ?? '';
  const { cascade: settings } = configSchema.parse({ format: CONFIG_FORMAT, cascade: { store: true } });
  const cascade = new Cascade(ledger, settings, random);

  const traitsByItem = new Map<string, ItemTraits>();
  const traitsOf = (request: Pick<ChatRequest, 'task' | 'messages'>): ItemTraits => {
    let traits = traitsByItem.get(lastMessageOf(request));
    if (!traits) {
      const right = pick(ANSWERS[request.task]);
      const wrong = pick(ANSWERS[request.task]?.filter((answer) => answer !== right));
      traitsByItem.set(
        lastMessageOf(request),
        (traits = { right, wrong, difficulty: random(), isConsistentlyWrong: random() < CONSISTENTLY_WRONG }),
      );
    }
    return traits;
  };
  const student = simulated('student', (request) => {
    const { right, wrong, difficulty, isConsistentlyWrong } = traitsOf(request);
    const learnt = Math.min(1, cascade.trainingRows.newest(request.task) / KNOWN.rows);
    if (difficulty < KNOWN.atFirst + (KNOWN.atLast - KNOWN.atFirst) * learnt) return right;
    return isConsistentlyWrong ? wrong : pick(ANSWERS[request.task]);
  });
  const models: CascadeModels = {
    teacher: simulated('teacher', (request) => traitsOf(request).right),
    student: () => student,
  };
  const liveTasks = (): string[] =>
    STUDENT_TASKS.map(({ name }) => name).filter((name) => cascade.candidates(name, models).length > 0);

  const report: Day[] = [];
  for (let day = 1; day <= days; day++) {
    const context = {
      models,
      fund: 'public' as const,
      budget: new CallBudget(new CallLimit(Infinity)),
      signal: new AbortController().signal,
    };
    // Each morning the owner registers the student for any task that has none live.
    for (const task of STUDENT_TASKS.filter(({ name }) => !liveTasks().includes(name)))
      await advanceTrial(cascade, task, student, context).catch(unlessRefused);

    let served = 0;
    let agreed = 0;
    let allTeacher = 0;
    for (let request = 0; request < requests; request++) {
      // A full run triages two results for each one that it reads.
      const task = request % 3 === 2 ? reader : triage;
      const item: Item = {
        question: `${day}x${request}s${seed.toString(36)}`,
        result: { title: '', url: '', text: '' },
      };
      const prompt = task.prompt(item);
      const answer = await cascade.answer<unknown>({ task, prompt }, context);
      allTeacher += answer.allTeacherMicros;
      if (answer.servedBy !== 'student') continue;
      served++;
      if (answer.reply.text === traitsOf({ ...prompt, task: task.name }).right) agreed++;
    }
    const fractions = { studentShare: served / requests, agreement: served > 0 ? agreed / served : null };
    report.push({ day, ...fractions, saved: 1 - context.budget.micros / allTeacher, live: liveTasks() });
  }
  return report;
}
