import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Answer, Kind } from '../../core/engine/types/answer.ts';

export type Fields = Record<string, unknown>;
type Check = (value: unknown) => boolean;

/** A stored answer of any other kind is dropped, since the panel could not label who wrote it. */
const KINDS: Record<Kind, true> = {
  generated: true,
  reviewed: true,
  quoted: true,
  notice: true,
  translated: true,
  web: true,
};

export const hasFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Hand-written checks, since a schema library would be larger than the panel. Fields that are not listed are ignored.
export const text: Check = (value) => typeof value === 'string';
export const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
export const shape =
  (checks: Record<string, Check>): Check =>
  (value) =>
    hasFields(value) && Object.entries(checks).every(([name, check]) => check(value[name]));
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const texts = listOf(text);

/** Whether a stored value has every field that the panel needs to show an answer. */
export const isAnswer = shape({
  text,
  stance: text,
  kind: (kind) => Object.keys(KINDS).includes(kind as string),
  sources: listOf(shape({ id: text, text })),
  parts: listOf(shape({ text, sources: texts })),
  quoted: optional(listOf(shape({ text, sources: texts }))),
  table: optional(shape({ head: texts, rows: listOf(texts) })),
  related: optional(listOf(shape({ id: text, title: text, line: text, text }))),
  choices: optional(texts),
  trace: hasFields,
}) as (value: unknown) => value is Answer;

/** Whether a stored value has every field that the engine needs to plan a follow-up. */
export const isMemory = shape({
  turns: listOf(shape({ topic: text, stance: text, sources: texts })),
  active: texts,
  previous: texts,
  compared: texts,
}) as (value: unknown) => value is Memory;
