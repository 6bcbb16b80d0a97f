import type { Language } from './language.ts';
import type { Span } from './phrases.ts';
import { readQuantities } from './quantities.ts';
import { unique } from './text/text.ts';
import { readWords, writeWords, type Word } from './words.ts';

/** Days are numbered from Monday, 0. */
export interface DaySpan extends Span {
  days: number[];
}

/** Minutes after midnight. `until` passes 1440 when the closing is on the next day. */
export interface OpenPeriod {
  from: number;
  until: number;
  text: string;
}

/** Opening periods by day. An empty list means closed; a missing day means that the text does not mention it. */
export type Schedule = Map<number, OpenPeriod[]>;

/** If a range continues at `at` with "-" or "to", the index of the word that ends it. */
function rangeEndIndex(words: readonly Word[], at: number, language: Language): number | undefined {
  if (/[-–—]/.test(words[at]?.before ?? '')) return at;
  if (!language.is('through', words[at])) return undefined;
  // An article may follow the "to": "de 9 a las 18".
  return words[at + 1]?.stop ? at + 2 : at + 1;
}

function dayAt(words: readonly Word[], at: number, language: Language): number | undefined {
  const day = language.days.get(words[at]?.norm ?? '');
  if (!language.is('doubtfulDays', words[at])) return day;
  const isDay = (word?: Word): boolean => language.days.has(word?.norm ?? '');
  const isLink = (word?: Word): boolean => language.is('through', word) || language.is('and', word);
  const hasDayBeside = [-1, 1].some((side) => isDay(words[at + side * (isLink(words[at + side]) ? 2 : 1)]));
  const next = words[at + 1]?.norm ?? '';
  return hasDayBeside || /^\d/.test(next) || language.opposites.has(next) ? day : undefined;
}

/** Days, ranges of days ("Mon-Fri") and groups ("weekends"). */
export function readDays(words: readonly Word[], language: Language): DaySpan[] {
  const spans = language.dayGroups.flatMap(({ phrases, days }) => phrases.find(words).map((at) => ({ ...at, days })));
  for (let from = 0; from < words.length; from++) {
    const first = dayAt(words, from, language);
    if (first === undefined) continue;
    const lastAt = rangeEndIndex(words, from + 1, language) ?? from;
    const last = language.days.get(words[lastAt]?.norm ?? '');
    const days = Array.from({ length: (((last ?? first) - first + 7) % 7) + 1 }, (_, step) => (first + step) % 7);
    spans.push({ from, to: (last === undefined ? from : lastAt) + 1, days });
    if (last !== undefined) from = lastAt;
  }
  return spans.sort((a, b) => a.from - b.from);
}

function readPeriods(words: readonly Word[], language: Language): (OpenPeriod & { at: number })[] {
  const times = readQuantities(words, language).filter(({ unit, value }) => unit === 'clock' || (!unit && value <= 24));
  return times.flatMap((start, index) => {
    const end = times[index + 1];
    if (!end || rangeEndIndex(words, start.to, language) !== end.from) return [];
    const from = start.unit ? start.value : start.value * 60;
    let until = end.unit ? end.value : end.value * 60;
    // "9-5" ends in the afternoon; "6pm-2am" ends the next day.
    if (until <= from) until += end.unit || until + 720 <= from ? 1440 : 720;
    // "1-5pm" starts in the afternoon too.
    const shift = !start.unit && from + 720 < until && from < 360 ? 720 : 0;
    return [{ from: from + shift, until, text: writeWords(words.slice(start.from, end.to)), at: start.from }];
  });
}

/** Reads opening hours such as "Mon-Fri 8am-6pm, Sat 9-1, closed Sunday". Empty if the text gives none. */
export function readSchedule(text: string, language: Language): Schedule {
  const words = readWords(text, language);
  const periods = readPeriods(words, language);
  const schedule: Schedule = new Map();
  if (periods.length === 0) return schedule;

  const isClosed = (word: Word): boolean =>
    language.aspects.hours.stems.includes(language.opposites.get(word.norm) ?? '') || language.is('excluders', word);
  const items: { at: number; days?: number[]; periods?: OpenPeriod[] }[] = [
    ...readDays(words, language).map(({ from, days }) => ({ at: from, days })),
    ...periods.map((period) => ({ at: period.at, periods: [period] })),
    ...words.flatMap((word, at) => (isClosed(word) ? [{ at, periods: [] }] : [])),
  ].sort((a, b) => a.at - b.at);

  // Days come before their hours or after them. A group that has both ends where that order repeats.
  const groups: { days: number[]; periods?: OpenPeriod[]; daysFirst: boolean }[] = [];
  items.forEach((item, index) => {
    let group = groups.at(-1);
    const previous = items[index - 1];
    const isNewSentence = words
      .slice((previous?.at ?? 0) + 1, item.at + 1)
      .some((word) => /[;\n]|\. /.test(word.before));
    const turnsToClosed = item.periods?.length === 0;
    const startsOver = group?.daysFirst ? item.days && !previous?.days : item.periods && !previous?.periods;
    if (!group || (group.periods && (turnsToClosed || (group.days.length > 0 && (startsOver || isNewSentence))))) {
      groups.push((group = { days: [], daysFirst: item.days !== undefined }));
    }
    if (item.days) group.days.push(...item.days);
    else group.periods = [...(group.periods ?? []), ...(item.periods ?? [])];
  });
  for (const group of groups) for (const day of unique(group.days)) if (group.periods) schedule.set(day, group.periods);
  return schedule;
}
