import type { DataFile } from '../../../core/knowledge/data-file.ts';
import type { Fault } from '../../../core/knowledge/package-error.ts';
import { shorten } from '../../../core/language/text/text.ts';
import { FACT_PREFIX, type Item, type Value } from './merge.ts';
import { disputedValue, type Snapshot } from './snapshot.ts';

const MAX_SHOWN = 160;
/** How many characters of a long value are shown before the first difference. */
const CONTEXT_LENGTH = 40;

function excerpt(value: Value, other: Value): string {
  const [text = '', rest = ''] = [value, other].map((each) => [each].flat().join(', ').replace(/\s+/g, ' '));
  const firstDifference = text.split('').findIndex((character, at) => character !== rest[at]);
  const from =
    text.length > MAX_SHOWN ? Math.max(0, (firstDifference < 0 ? text.length : firstDifference) - CONTEXT_LENGTH) : 0;
  return `"${from > 0 ? '…' : ''}${shorten(text.slice(from), MAX_SHOWN)}"`;
}

/** Each conflict that the owner has yet to settle, with both of its values. */
export function openConflicts({ conflicts, entities, passages }: Snapshot, file: DataFile): Fault[] {
  return conflicts.flatMap((conflict, at) => {
    const { id, field, source = [] } = conflict;
    const items: Item[] = [...passages, ...entities].filter((item) => item.id === id);
    const own = items.map((item) => disputedValue(conflict, item)).find((value) => value !== undefined);
    if (own === undefined) return [];
    const theirs = !field
      ? 'its source has gone'
      : source.length > 0
        ? `its source now says ${excerpt(source, own)}`
        : 'its source no longer has it';
    const what = field ? `the ${field.replace(FACT_PREFIX, '')} of "${id}"` : `"${id}"`;
    const cause = `conflict: you changed ${what} to ${excerpt(own, source)}, which is published, but ${theirs}`;
    return file.fault(['conflicts', at], `${cause}. Correct the entry, or delete this conflict to keep yours`);
  });
}
