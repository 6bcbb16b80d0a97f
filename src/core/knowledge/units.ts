import type { Language } from '../language/language.ts';
import { readSegments, type Segment } from './segments.ts';
import { blocksOf, type Source } from './sources.ts';

/** The chunk that is indexed and retrieved: a fact, a short passage, or segments `from` up to `to` of a long one. */
export interface Unit {
  source: Source;
  from: number;
  to: number;
}

/** A unit's target length in characters. The search models read this much quickly, and it seldom spans two topics. */
const UNIT_LENGTH = 450;

/** The numbers of the segments that start a new unit. A group is cut only if it is too long for one. */
export function cutsOf(segments: Segment[]): number[] {
  const groupLengths = new Map<number, number>();
  for (const { group, text } of segments) groupLengths.set(group, (groupLengths.get(group) ?? 0) + text.length);
  const cuts: number[] = [];
  let length = 0;
  segments.forEach(({ kind, text, group }, at) => {
    const whole = groupLengths.get(group) ?? 0;
    // A long group is cut into parts of about equal length, to avoid a tiny last part.
    const part = whole / Math.max(1, Math.round(whole / UNIT_LENGTH));
    const opensGroup = group !== segments[at - 1]?.group;
    const isFull = opensGroup ? length + part > UNIT_LENGTH : whole > part && length + text.length / 2 > part;
    if (at > 0 && (isFull || kind === 'heading')) [length] = [0, cuts.push(at)];
    length += text.length;
  });
  return cuts;
}

/** In the order of the index and the vectors. The last unit of a source runs to its end. */
export function listUnits(sources: Source[]): Unit[] {
  return sources.flatMap((source) => {
    const starts = [0, ...(source.cuts ?? [])];
    return starts.map((from, at) => ({ source, from, to: starts[at + 1] ?? Infinity }));
  });
}

const cache = new WeakMap<Source, Segment[]>();

export function segmentsOf(source: Source, language: Language): Segment[] {
  let segments = cache.get(source);
  if (!segments) cache.set(source, (segments = readSegments(blocksOf(source), language)));
  return segments;
}

/** The numbers of a unit's own segments. */
export function numbersOf({ source, from, to }: Unit, language: Language): number[] {
  return Array.from({ length: Math.min(to, segmentsOf(source, language).length) - from }, (_, at) => from + at);
}

/** The given segments plus their `context` segments, in order. */
export function withContext(numbers: number[], segments: Segment[]): number[] {
  return [...new Set(numbers.flatMap((number) => [...(segments[number]?.context ?? []), number]))].sort(
    (a, b) => a - b,
  );
}

/** The total length of the given segments, in characters. */
export function lengthOf(numbers: number[], segments: Segment[]): number {
  return numbers.reduce((sum, number) => sum + (segments[number]?.text.length ?? 0), 0);
}
