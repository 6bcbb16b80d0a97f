import { sha256 } from 'hono/utils/crypto';
import type { Message } from '../../core/engine/types/runtime.ts';
import { Bm25, buildIndex } from '../../core/knowledge/bm25.ts';
import { findSecret, redact } from '../../core/language/text/redact.ts';
import { fold, unique } from '../../core/language/text/text.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import { lastMessageOf, type Prompt } from './chat-model.ts';
import { parseJson } from './task.ts';

/** Terms below this IDF are in nearly every text, so they are slow to score and barely change the ranking. */
const MIN_IDF = 0.1;
const MIN_ITEMS_FOR_IDF = 20;

const termsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A BM25 index over the `most` newest items. */
class Nearest<Item> {
  private entries: { item: Item; terms: string[] }[] = [];
  private index?: Bm25;

  constructor(private readonly most: number) {}

  add(item: Item, text: string): void {
    this.entries = [...this.entries, { item, terms: termsOf(text) }].slice(-this.most);
    this.index = undefined;
  }

  /** The nearest first. */
  find(text: string, count: number): Item[] {
    const { entries } = this;
    const index = (this.index ??= new Bm25(buildIndex(entries.map(({ terms }) => terms))));
    const scores = new Map<number, number>();
    for (const term of unique(termsOf(text))) {
      const idf = index.idf(term);
      if (idf >= MIN_IDF || entries.length < MIN_ITEMS_FOR_IDF)
        index.visit(term, (at, saturation) => scores.set(at, (scores.get(at) ?? 0) + idf * saturation));
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .flatMap(([at]) => entries[at]?.item ?? []);
  }
}

function redactValue(_: string, value: unknown): unknown {
  if (typeof value === 'string') return redact(value);
  if (Number.isInteger(value)) return redact(String(value)) === String(value) ? value : redact(String(value));
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [redact(key), inner]));
}

/**
 * Redacts a message for storage, keeping JSON valid. Returns `undefined` if it holds a key or a password, since the end
 * of a secret cannot be found reliably.
 */
export function redactMessage(content: string): string | undefined {
  if (findSecret(content)) return undefined;
  const json = parseJson(content);
  return typeof json === 'object' ? JSON.stringify(json, redactValue) : redact(content);
}

/** The share of unbiased rows that is held out for evaluation. */
const HELD_OUT = 0.4;
const EXAMPLES = 3;
/** How many of a task's newest rows are indexed in memory, for retrieving few-shot examples. */
const MAX_INDEXED_ROWS = 1000;

/** Held-out rows calibrate the threshold (`choose`) or test it (`measure`). They are never examples or exported. */
type Split = 'train' | 'choose' | 'measure';

export interface Provenance {
  teacher: string;
  /** Why the teacher answered. `asked` means that no student did. */
  why: 'asked' | 'escalated' | 'audit';
  /** An ISO time. */
  at: string;
}

/** One stored row: a prompt, and the teacher's answer to it. */
interface TrainingRow extends Prompt {
  answer: string;
  provenance: Provenance;
}

interface SplitCriteria {
  /** What related rows have in common, such as their question. They are held out together. */
  group: string;
  /** The row reached the teacher regardless of difficulty. Escalations alone would make too hard a test set. */
  isUnbiased: boolean;
}

const digestOf = async (text: string): Promise<string> => ((await sha256(text)) ?? '').slice(0, 32);

async function splitOf({ group, isUnbiased }: SplitCriteria): Promise<Split> {
  const position = parseInt((await digestOf(group)).slice(0, 8), 16) / 2 ** 32;
  return !isUnbiased || position >= HELD_OUT ? 'train' : position < HELD_OUT / 2 ? 'choose' : 'measure';
}

function redactRow(row: TrainingRow): TrainingRow | undefined {
  const messages = row.messages.flatMap(({ role, content }) => {
    const safe = redactMessage(content);
    return safe === undefined ? [] : [{ role, content: safe }];
  });
  const answer = redactMessage(row.answer);
  return answer && messages.length === row.messages.length ? { ...row, messages, answer } : undefined;
}

/** The teacher's stored answers, in the ledger's `lessons` table. */
export class TrainingRows {
  private readonly examples = new Map<string, Nearest<TrainingRow>>();

  constructor(
    private readonly ledger: Ledger,
    private readonly mostRows: number,
  ) {}

  /** Stores a redacted row. Duplicate prompts are skipped, so that none is both a training and a held-out row. */
  async add(task: string, raw: TrainingRow, criteria: SplitCriteria, fund: Fund): Promise<void> {
    const row = redactRow(raw);
    if (!row) return;
    const digest = await digestOf(JSON.stringify(row.messages));
    const split = await splitOf(criteria);
    if (this.ledger.read('SELECT 1 FROM lessons WHERE task = ? AND digest = ?', task, digest).length > 0) return;
    const number = this.newest(task) + 1;
    this.ledger.write(
      fund,
      (sql) =>
        sql.run('INSERT INTO lessons VALUES (?, ?, ?, ?, ?)', task, number, digest, split, JSON.stringify(row)) +
        sql.run('DELETE FROM lessons WHERE task = ? AND number <= ?', task, number - this.mostRows),
    );
    if (split === 'train') this.examples.get(task)?.add(row, lastMessageOf(row));
  }

  /** The number of the task's last row, counted from 1. */
  newest(task: string): number {
    const [row] = this.ledger.read<{ n: number | null }>('SELECT max(number) AS n FROM lessons WHERE task = ?', task);
    return row?.n ?? 0;
  }

  /** Adds the most similar training rows to a prompt as few-shot examples, with the most similar last. */
  withExamples(task: string, prompt: Prompt): Prompt {
    const turns = this.examplesOf(task)
      .find(lastMessageOf(prompt), EXAMPLES)
      .reverse()
      .flatMap((row): Message[] => [
        { role: 'user', content: lastMessageOf(row) },
        { role: 'assistant', content: row.answer },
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
      const most = Math.min(MAX_INDEXED_ROWS, Math.ceil(this.mostRows * (1 - HELD_OUT)));
      this.examples.set(task, (nearest = new Nearest(most)));
      for (const row of this.training(task, most).reverse()) nearest.add(row, lastMessageOf(row));
    }
    return nearest;
  }
}
