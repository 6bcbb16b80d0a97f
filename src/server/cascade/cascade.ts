import type { Config } from '../gateway/config.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import type { CallBudget } from './call-budget.ts';
import { tokensIn, type CascadeModels, type Prompt, type ModelReply, type Student } from './chat-model.ts';
import { CLIENT_PREFIX, type Reading, type Task } from './task.ts';
import { TrainingRows, type Provenance } from './training-rows.ts';
import { isSameStudent, Versions } from './versions.ts';
import { poll, SAMPLES, unlessRefused, type Vote } from './vote.ts';

/** What a student is held to where nothing has been calibrated for it. */
export const DEFAULT_THRESHOLD = 0.8;
const ALWAYS_PINNED = ['planner', 'writer'];

export type CascadeSettings = Pick<Config['cascade'], 'pinned' | 'store' | 'mostRows' | 'audit'>;

export interface Call<Value> {
  task: Task<Value>;
  prompt: Prompt;
  /** What related calls have in common. By default, nothing. */
  group?: string;
  /** A check beyond the task's own. A student's answer that fails it is escalated, and a teacher's is not stored. */
  accepts?: (value: Value) => Promise<boolean>;
}

/** The request that a call is part of. Its tab has one call taken, which is the teacher's. */
export interface RequestContext {
  cast: CascadeModels;
  fund: Fund;
  tab: CallBudget;
  signal: AbortSignal;
}

export interface Served<Value> {
  spoken: ModelReply;
  /** Absent if even the teacher's reply was not valid. */
  value?: Value;
  servedBy: 'student' | 'teacher';
  /** The student's, if one was asked. */
  confidence?: number;
  escalated: boolean;
  pinned: boolean;
  audited: boolean;
  /** Of a student that served. */
  certified?: boolean;
  /** What the teacher alone would have cost. For a call that it never saw, this is an estimate. */
  allTeacherMicros: number;
}

interface Candidate {
  student: Student;
  threshold: number;
  certified: boolean;
}

interface Taught<Value> {
  spoken: ModelReply;
  reading?: Reading<Value>;
  micros: number;
}

/** Has a cheap student answer where it is sure, and the teacher everywhere else. */
export class Cascade {
  readonly lessons: TrainingRows;
  readonly versions: Versions;

  constructor(
    private readonly ledger: Ledger,
    private readonly settings: CascadeSettings,
    private readonly random: () => number = () => Math.random(),
  ) {
    this.lessons = new TrainingRows(ledger, settings.mostRows);
    this.versions = new Versions(ledger);
  }

  isPinned(task: string): boolean {
    return [...ALWAYS_PINNED, ...this.settings.pinned].some((name) => task === name || task === CLIENT_PREFIX + name);
  }

  /** The students that may answer, in the order in which they are tried. */
  candidates(task: string, cast: CascadeModels): Candidate[] {
    if (this.isPinned(task)) return [];
    const versions = this.versions.of(task);
    const [live] = versions.flatMap(({ state, certificate, ...name }): Candidate[] => {
      const student = state === 'certified' && cast.student(name.model);
      const isThere = student && certificate && isSameStudent(student, name);
      return isThere ? [{ student, threshold: certificate.threshold, certified: true }] : [];
    });
    const { fallback } = cast;
    const isFit = fallback && !versions.some((each) => each.state === 'rolled-back' && isSameStudent(each, fallback));
    const standIn = isFit && { student: fallback, threshold: DEFAULT_THRESHOLD, certified: false };
    return [live, standIn].filter((candidate) => !!candidate);
  }

  /** Rejects with a Refusal if the teacher was needed and did not reply. */
  async answer<Value>(call: Call<Value>, errand: RequestContext): Promise<Served<Value>> {
    const { task, prompt, accepts } = call;
    // Drawn before the student is heard, so that the calls that it picks are a fair sample.
    const isDrawn = this.random() < this.settings.audit;
    const asked = await this.askStudent(call, errand);
    const common = { confidence: asked?.confidence, pinned: this.isPinned(task.name) };

    if (!asked?.winner || asked.confidence < asked.threshold || (accepts && !(await accepts(asked.winner.value)))) {
      const why = asked ? 'escalated' : 'asked';
      const { spoken, reading, micros } = await this.askTeacher(call, errand, why, !asked || isDrawn);
      const outcome = { value: reading?.value, escalated: !!asked, audited: false, allTeacherMicros: micros };
      return { ...common, spoken, ...outcome, servedBy: 'teacher' };
    }

    const { winner, student, certified } = asked;
    const audit = isDrawn ? await this.askTeacher(call, errand, 'audit', true).catch(unlessRefused) : undefined;
    if (audit?.reading) this.versions.audit(task.name, student, audit.reading.label === winner.label, errand.fund);
    // The teacher would have read no examples.
    const input = tokensIn(prompt);
    return {
      ...common,
      spoken: winner,
      value: winner.value,
      servedBy: 'student',
      escalated: false,
      audited: !!audit,
      certified,
      allTeacherMicros: audit?.micros ?? errand.cast.teacher.price({ input, output: winner.tokens.output }),
    };
  }

  /** A threshold holds only for a full poll, so where calls are short a student is polled in full or not at all. */
  private async askStudent<Value>(
    { task, prompt }: Call<Value>,
    { cast, tab, signal }: RequestContext,
  ): Promise<(Candidate & Vote<Value>) | undefined> {
    for (const candidate of this.candidates(task.name, cast)) {
      const samples = tab.branch(SAMPLES);
      if (!samples) break;
      const turn = { ...this.lessons.withExamples(task.name, prompt), task: task.name, signal };
      const vote = await poll(candidate.student, turn, task, samples).catch(unlessRefused);
      if (vote) return { ...candidate, ...vote };
    }
    return undefined;
  }

  private async askTeacher<Value>(
    { task, prompt, group = JSON.stringify(prompt.messages), accepts }: Call<Value>,
    { cast, fund, tab, signal }: RequestContext,
    why: Provenance['why'],
    isFair: boolean,
  ): Promise<Taught<Value>> {
    const before = tab.micros;
    const spoken = await cast.teacher.speak({ ...prompt, task: task.name, signal }, tab);
    const reading = task.read(spoken.text);
    const mayStore = this.settings.store && !this.isPinned(task.name) && !spoken.cut;
    if (mayStore && reading && (!accepts || (await accepts(reading.value)))) {
      const provenance = { teacher: spoken.model, why, at: new Date(this.ledger.now()).toISOString() };
      await this.lessons.add(task.name, { ...prompt, answer: spoken.text, provenance }, { group, isFair }, fund);
    }
    return { spoken, reading, micros: tab.micros - before };
  }
}
