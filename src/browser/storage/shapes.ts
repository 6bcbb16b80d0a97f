import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Answer, Kind } from '../../core/engine/types/answer.ts';

export type Fields = Record<string, unknown>;
type Check = (value: unknown) => boolean;

/** An answer of any other kind could not be labelled with who wrote it. */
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

// Checked by hand, since a schema library would outweigh the panel. Fields that are not named may be anything.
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

/** It has all that the panel needs to show it. */
export const isAnswer = shape({
  text,
  stance: text,
  kind: (kind) => Object.keys(KINDS).includes(kind as string),
  sources: listOf(shape({ id: text, text })),
  parts: listOf(shape({ text, sources: texts })),
  table: optional(shape({ head: texts, rows: listOf(texts) })),
  related: optional(listOf(shape({ id: text, title: text, line: text, text }))),
  choices: optional(texts),
  trace: hasFields,
}) as (value: unknown) => value is Answer;

/** It has all that the engine needs to plan with it. */
export const isMemory = shape({
  turns: listOf(shape({ topic: text, stance: text, sources: texts })),
  active: texts,
  previous: texts,
  compared: texts,
}) as (value: unknown) => value is Memory;
