import { sha256 } from 'hono/utils/crypto';
import type { Message } from '../../core/engine/types/runtime.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import { askedIn, type Prompt } from './chat-model.ts';
import { Nearest } from './nearest.ts';
import { redactMessage } from './redact.ts';

/** Of the rows that are a fair sample of the calls. */
const HELD_OUT = 0.4;
const EXAMPLES = 3;
/** The newest rows of a task, which are kept in memory to find examples in. */
const SEARCHED = 1000;

/** Held-out rows either choose a threshold or measure it. They are never examples, and never exported. */
export type Split = 'train' | 'choose' | 'measure';

export interface Provenance {
  teacher: string;
  /** `asked`: no student was. */
  why: 'asked' | 'escalated' | 'audit';
  /** An ISO time. */
  at: string;
}

/** One stored row: a prompt, and the teacher's answer to it. */
export interface TrainingRow extends Prompt {
  answer: string;
  provenance: Provenance;
}

export interface Placing {
  /** What related rows have in common, such as their question. They are held out together. */
  group: string;
  /** It would have reached the teacher however easy it was. Escalations alone are too hard a test. */
  isFair: boolean;
}

const digestOf = async (text: string): Promise<string> => ((await sha256(text)) ?? '').slice(0, 32);

async function splitOf({ group, isFair }: Placing): Promise<Split> {
  const place = parseInt((await digestOf(group)).slice(0, 8), 16) / 2 ** 32;
  return !isFair || place >= HELD_OUT ? 'train' : place < HELD_OUT / 2 ? 'choose' : 'measure';
}

function redacted(lesson: TrainingRow): TrainingRow | undefined {
  const messages = lesson.messages.flatMap(({ role, content }) => {
    const safe = redactMessage(content);
    return safe === undefined ? [] : [{ role, content: safe }];
  });
  const answer = redactMessage(lesson.answer);
  return answer && messages.length === lesson.messages.length ? { ...lesson, messages, answer } : undefined;
}

/** The teacher's stored answers. */
export class TrainingRows {
  private readonly examples = new Map<string, Nearest<TrainingRow>>();

  constructor(
    private readonly ledger: Ledger,
    private readonly mostRows: number,
  ) {}

  /** A prompt is kept once, so that no row is both taught and tested. */
  async add(task: string, raw: TrainingRow, placing: Placing, fund: Fund): Promise<void> {
    const lesson = redacted(raw);
    if (!lesson) return;
    const [digest, split] = [await digestOf(JSON.stringify(lesson.messages)), await splitOf(placing)];
    if (this.ledger.read('SELECT 1 FROM lessons WHERE task = ? AND digest = ?', task, digest).length > 0) return;
    const number = this.newest(task) + 1;
    this.ledger.write(
      fund,
      (sql) =>
        sql.run('INSERT INTO lessons VALUES (?, ?, ?, ?, ?)', task, number, digest, split, JSON.stringify(lesson)) +
        sql.run('DELETE FROM lessons WHERE task = ? AND number <= ?', task, number - this.mostRows),
    );
    if (split === 'train') this.examples.get(task)?.add(lesson, askedIn(lesson));
  }

  /** The number of the task's last row, counted from 1. */
  newest(task: string): number {
    const [row] = this.ledger.read<{ n: number | null }>('SELECT max(number) AS n FROM lessons WHERE task = ?', task);
    return row?.n ?? 0;
  }

  /** The prompt, with the nearest training rows as earlier turns. The nearest of all comes last. */
  withExamples(task: string, prompt: Prompt): Prompt {
    const turns = this.examplesOf(task)
      .find(askedIn(prompt), EXAMPLES)
      .reverse()
      .flatMap((lesson): Message[] => [
        { role: 'user', content: askedIn(lesson) },
        { role: 'assistant', content: lesson.answer },
      ]);
    const start = prompt.messages.findIndex(({ role }) => role !== 'system');
    return { ...prompt, messages: prompt.messages.toSpliced(start, 0, ...turns) };
  }

  /** The numbers of a split's newest rows. */
  numbers(task: string, split: Split, most: number, after = 0): number[] {
    const query = 'SELECT number FROM lessons WHERE task = ? AND split = ? AND number > ? ORDER BY number DESC LIMIT ?';
    return this.ledger.read<{ number: number }>(query, task, split, after, most).map(({ number }) => number);
  }

  get(task: string, number: number): TrainingRow | undefined {
    return this.select('task = ? AND number = ?', task, number)[0];
  }

  /** The newest first. */
  training(task: string, most = this.mostRows): TrainingRow[] {
    return this.select("task = ? AND split = 'train' ORDER BY number DESC LIMIT ?", task, most);
  }

  counts(): { task: string; rows: number; heldOut: number }[] {
    return this.ledger.read(
      "SELECT task, count(*) AS rows, sum(split <> 'train') AS heldOut FROM lessons GROUP BY task",
    );
  }

  forget(): void {
    this.ledger.write('public', (sql) => sql.run('DELETE FROM lessons'));
    this.examples.clear();
  }

  private select(where: string, ...values: (string | number)[]): TrainingRow[] {
    const rows = this.ledger.read<{ json: string }>(`SELECT json FROM lessons WHERE ${where}`, ...values);
    return rows.map(({ json }) => JSON.parse(json) as TrainingRow);
  }

  private examplesOf(task: string): Nearest<TrainingRow> {
    let nearest = this.examples.get(task);
    if (!nearest) {
      const most = Math.min(SEARCHED, Math.ceil(this.mostRows * (1 - HELD_OUT)));
      this.examples.set(task, (nearest = new Nearest(most)));
      for (const lesson of this.training(task, most).reverse()) nearest.add(lesson, askedIn(lesson));
    }
    return nearest;
  }
}
