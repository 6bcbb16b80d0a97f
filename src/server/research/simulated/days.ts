import { CallLimit, CallBudget } from '../../cascade/call-budget.ts';
import { Cascade } from '../../cascade/cascade.ts';
import { askedIn, type CascadeModels, type ChatRequest } from '../../cascade/chat-model.ts';
import { advanceTrial } from '../../cascade/trial.ts';
import { unlessRefused } from '../../cascade/vote.ts';
import { CONFIG_FORMAT, configSchema } from '../../gateway/config.ts';
import type { Ledger } from '../../gateway/ledger/ledger.ts';
import { FACT_TYPES, reader, SOURCE_TYPES, STUDENT_TASKS, triage, type Item } from '../agents/tasks.ts';
import { simulated } from './model.ts';
import { seeded } from './random.ts';

/** The share of items that the student knows, which rises over a task's first rows. */
const KNOWN = { atFirst: 0.7, atLast: 0.95, rows: 1000 };
/** Of the other items. On the rest it guesses. */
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
  /** Of the calls. */
  studentShare: number;
  /** Of the student's answers with the teacher's. Null if it served none. */
  agreement: number | null;
  /** Of what the teacher alone would have cost, after samples, audits and trials. */
  saved: number;
  /** The tasks that had a live student at the day's end. */
  live: string[];
}

/** What is fixed about an item: its right answer, and how the student fares on it. */
interface Nature {
  right: string;
  wrong: string;
  /** The student knows it once the share that it knows is above this. */
  hardness: number;
  misleads: boolean;
}

/** Days of triage and reading calls through the real cascade, with its default settings, on an empty ledger. */
export async function simulate({ days, requests, seed }: Plan, ledger: Ledger): Promise<Day[]> {
  const random = seeded(seed);
  const pick = (answers: string[] = []): string => answers[Math.floor(random() * answers.length)] ?? '';
  const { cascade: settings } = configSchema.parse({ format: CONFIG_FORMAT, cascade: { store: true } });
  const cascade = new Cascade(ledger, settings, random);

  const natures = new Map<string, Nature>();
  const natureOf = (turn: Pick<ChatRequest, 'task' | 'messages'>): Nature => {
    let nature = natures.get(askedIn(turn));
    if (!nature) {
      const right = pick(ANSWERS[turn.task]);
      const wrong = pick(ANSWERS[turn.task]?.filter((answer) => answer !== right));
      natures.set(
        askedIn(turn),
        (nature = { right, wrong, hardness: random(), misleads: random() < CONSISTENTLY_WRONG }),
      );
    }
    return nature;
  };
  const student = simulated('student', (turn) => {
    const { right, wrong, hardness, misleads } = natureOf(turn);
    const learnt = Math.min(1, cascade.lessons.newest(turn.task) / KNOWN.rows);
    if (hardness < KNOWN.atFirst + (KNOWN.atLast - KNOWN.atFirst) * learnt) return right;
    return misleads ? wrong : pick(ANSWERS[turn.task]);
  });
  const cast: CascadeModels = { teacher: simulated('teacher', (turn) => natureOf(turn).right), student: () => student };
  const liveTasks = (): string[] =>
    STUDENT_TASKS.map(({ name }) => name).filter((name) => cascade.candidates(name, cast).length > 0);

  const report: Day[] = [];
  for (let day = 1; day <= days; day++) {
    const errand = {
      cast,
      fund: 'public' as const,
      tab: new CallBudget(new CallLimit(Infinity)),
      signal: new AbortController().signal,
    };
    // Each morning the owner registers the student for any task that has none live.
    for (const task of STUDENT_TASKS.filter(({ name }) => !liveTasks().includes(name)))
      await advanceTrial(cascade, task, student, errand).catch(unlessRefused);

    let [served, agreed, allTeacher] = [0, 0, 0];
    for (let request = 0; request < requests; request++) {
      // A full run sorts two results for each one that it reads.
      const task = request % 3 === 2 ? reader : triage;
      const item: Item = {
        question: `${day}x${request}s${seed.toString(36)}`,
        result: { title: '', url: '', text: '' },
      };
      const prompt = task.prompt(item);
      const answer = await cascade.answer<unknown>({ task, prompt }, errand);
      allTeacher += answer.allTeacherMicros;
      if (answer.servedBy !== 'student') continue;
      served++;
      if (answer.spoken.text === natureOf({ ...prompt, task: task.name }).right) agreed++;
    }
    const fractions = { studentShare: served / requests, agreement: served > 0 ? agreed / served : null };
    report.push({ day, ...fractions, saved: 1 - errand.tab.micros / allTeacher, live: liveTasks() });
  }
  return report;
}
