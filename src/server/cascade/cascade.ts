import type { Config } from '../gateway/config.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import type { CallBudget } from './call-budget.ts';
import { tokensIn, type CascadeModels, type Prompt, type ModelReply, type Student } from './chat-model.ts';
import { CLIENT_PREFIX, type ParsedReply, type Task } from './task.ts';
import { TrainingRows, type Provenance } from './training-rows.ts';
import { isSameStudent, Versions } from './versions.ts';
import { sampleAndVote, SAMPLES, unlessRefused, type Vote } from './vote.ts';

/** The confidence threshold for the fallback student, which has no calibrated one. */
const DEFAULT_THRESHOLD = 0.8;
const ALWAYS_PINNED = ['planner', 'writer'];

export type CascadeSettings = Pick<Config['cascade'], 'pinned' | 'store' | 'mostRows' | 'audit'>;

export interface Call<Value> {
  task: Task<Value>;
  prompt: Prompt;
  /** Calls of one group, such as a question, are held out together. By default each prompt is its own group. */
  group?: string;
  /** A check beyond the task's own. A student's answer that fails it is escalated, and a teacher's is not stored. */
  accepts?: (value: Value) => boolean;
}

/** The request that a call is part of. Its budget should have one call reserved, for the teacher. */
export interface RequestContext {
  models: CascadeModels;
  fund: Fund;
  budget: CallBudget;
  signal: AbortSignal;
}

export interface Served<Value> {
  reply: ModelReply;
  /** Absent if even the teacher's reply was not valid. */
  value?: Value;
  servedBy: 'student' | 'teacher';
  /** The student's confidence, if a student was asked. */
  confidence?: number;
  escalated: boolean;
  pinned: boolean;
  audited: boolean;
  /** Whether the student was certified. Absent if the teacher served. */
  certified?: boolean;
  /** What the teacher alone would have cost. For a call that it never saw, this is an estimate. */
  allTeacherMicros: number;
}

interface Candidate {
  student: Student;
  threshold: number;
  certified: boolean;
}

interface TeacherResult<Value> {
  reply: ModelReply;
  parsed?: ParsedReply<Value>;
  micros: number;
}

/** Serves a cheap student model's answer where it is confident, and escalates to the teacher otherwise. */
export class Cascade {
  readonly trainingRows: TrainingRows;
  readonly versions: Versions;

  constructor(
    private readonly ledger: Ledger,
    private readonly settings: CascadeSettings,
    private readonly random: () => number = () => Math.random(),
  ) {
    this.trainingRows = new TrainingRows(ledger, settings.mostRows);
    this.versions = new Versions(ledger);
  }

  isPinned(task: string): boolean {
    return [...ALWAYS_PINNED, ...this.settings.pinned].some((name) => task === name || task === CLIENT_PREFIX + name);
  }

  /** The students that may answer, in the order in which they are tried. */
  candidates(task: string, models: CascadeModels): Candidate[] {
    if (this.isPinned(task)) return [];
    const versions = this.versions.of(task);
    const [live] = versions.flatMap(({ state, certificate, ...name }): Candidate[] => {
      const student = state === 'certified' && models.student(name.model);
      const isConfigured = student && certificate && isSameStudent(student, name);
      return isConfigured ? [{ student, threshold: certificate.threshold, certified: true }] : [];
    });
    const { fallback } = models;
    const isUsable =
      fallback && !versions.some((each) => each.state === 'rolled-back' && isSameStudent(each, fallback));
    const uncertified = isUsable && { student: fallback, threshold: DEFAULT_THRESHOLD, certified: false };
    return [live, uncertified].filter((candidate) => !!candidate);
  }

  /** Rejects with a Refusal if the teacher was needed and did not reply. */
  async answer<Value>(call: Call<Value>, context: RequestContext): Promise<Served<Value>> {
    const { task, prompt, accepts } = call;
    // Drawn before the student answers, so that the audit sample does not depend on the student's confidence.
    const isAuditSample = this.random() < this.settings.audit;
    const attempt = await this.askStudent(call, context);
    const common = { confidence: attempt?.confidence, pinned: this.isPinned(task.name) };

    if (!attempt?.winner || attempt.confidence < attempt.threshold || (accepts && !accepts(attempt.winner.value))) {
      const why = attempt ? 'escalated' : 'asked';
      const { reply, parsed, micros } = await this.askTeacher(call, context, why, !attempt || isAuditSample);
      const outcome = { value: parsed?.value, escalated: !!attempt, audited: false, allTeacherMicros: micros };
      return { ...common, reply, ...outcome, servedBy: 'teacher' };
    }

    const { winner, student, certified } = attempt;
    const audit = isAuditSample ? await this.askTeacher(call, context, 'audit', true).catch(unlessRefused) : undefined;
    if (audit?.parsed) this.versions.audit(task.name, student, audit.parsed.label === winner.label, context.fund);
    // The teacher's cost is estimated without the student's few-shot examples.
    const input = tokensIn(prompt);
    return {
      ...common,
      reply: winner,
      value: winner.value,
      servedBy: 'student',
      escalated: false,
      audited: !!audit,
      certified,
      allTeacherMicros: audit?.micros ?? context.models.teacher.price({ input, output: winner.tokens.output }),
    };
  }

  /** Thresholds are calibrated for `SAMPLES` samples, so the student is skipped if the budget cannot cover them all. */
  private async askStudent<Value>(
    { task, prompt }: Call<Value>,
    { models, budget, signal }: RequestContext,
  ): Promise<(Candidate & Vote<Value>) | undefined> {
    for (const candidate of this.candidates(task.name, models)) {
      const samples = budget.branch(SAMPLES);
      if (!samples) break;
      const request = { ...this.trainingRows.withExamples(task.name, prompt), task: task.name, signal };
      const vote = await sampleAndVote(candidate.student, request, task, samples).catch(unlessRefused);
      if (vote) return { ...candidate, ...vote };
    }
    return undefined;
  }

  private async askTeacher<Value>(
    { task, prompt, group = JSON.stringify(prompt.messages), accepts }: Call<Value>,
    { models, fund, budget, signal }: RequestContext,
    why: Provenance['why'],
    isUnbiased: boolean,
  ): Promise<TeacherResult<Value>> {
    const before = budget.micros;
    const reply = await models.teacher.complete({ ...prompt, task: task.name, signal }, budget);
    const parsed = task.read(reply.text);
    const mayStore = this.settings.store && !this.isPinned(task.name) && !reply.cut;
    if (mayStore && parsed && (!accepts || accepts(parsed.value))) {
      const provenance = { teacher: reply.model, why, at: new Date(this.ledger.now()).toISOString() };
      await this.trainingRows.add(
        task.name,
        { ...prompt, answer: reply.text, provenance },
        { group, isUnbiased },
        fund,
      );
    }
    return { reply, parsed, micros: budget.micros - before };
  }
}
