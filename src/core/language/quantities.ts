import type { Language } from './language.ts';
import type { Span } from './phrases.ts';
import type { Word } from './words.ts';

export interface Quantity extends Span {
  value: number;
  /** A canonical unit, or `clock` for minutes after midnight. Absent on a bare number. */
  unit?: string;
}

const CURRENCIES = new Set(['usd', 'gbp', 'eur', 'inr']);
const MINUTES_IN: Record<string, number> = { second: 1 / 60, minute: 1, hour: 60, day: 1440, week: 10_080 };
const MONTHS_IN: Record<string, number> = { month: 1, year: 12 };

export function isMoney(quantity: Quantity): boolean {
  return CURRENCIES.has(quantity.unit ?? '') || /^\p{Sc}$/u.test(quantity.unit ?? '');
}

export function isDuration({ unit = '' }: Quantity): boolean {
  return unit in MINUTES_IN || unit in MONTHS_IN;
}

/** Converts a duration to minutes or months, so that "1 hour" and "60 minutes" compare equal. */
export function comparable({ value, unit = '' }: Quantity): { value: number; unit: string } {
  const minutes = MINUTES_IN[unit];
  const months = MONTHS_IN[unit];
  if (minutes) return { value: value * minutes, unit: 'minute' };
  return months ? { value: value * months, unit: 'month' } : { value, unit };
}

/** Whether `claim` gives the same quantity as `source`. A claim may omit the unit, but not change it. */
export function sameQuantity(claim: Quantity, source: Quantity): boolean {
  if (!claim.unit && source.unit === 'clock') return (claim.value * 60) % 720 === source.value % 720;
  if (!claim.unit || (!source.unit && !isMoney(claim))) return claim.value === source.value;
  const a = comparable(claim);
  const b = comparable(source);
  return a.unit === b.unit && a.value === b.value;
}

function parseDigits(digits: string, decimal: string): number {
  const group = decimal === '.' ? ',' : '.';
  const grouped = new RegExp(`^\\d{1,3}(\\${group}\\d{3})+(\\${decimal}\\d+)?$`).test(digits);
  return Number((grouped ? digits.replaceAll(group, '') : digits).replace(',', '.'));
}

/** A range that starts below this hour is more likely a duration than opening hours: "2 à 3 heures". */
const EARLIEST_OPENING = 5;

/** Reads an hour mark at `at`, with any minutes after it: "h", "h30", "Uhr 30". */
function readMark(
  words: readonly Word[],
  at: number,
  isMark: (norm: string) => boolean,
  language: Language,
): { mark: string; minutes: number; to: number } | undefined {
  const [, mark = '', joined] = /^(\D+)([0-5]\d)?$/.exec(words[at]?.norm ?? '') ?? [];
  if (!isMark(mark)) return undefined;
  const next = words[at + 1];
  const after = words[at + 2];
  const opensAnother = unitOf(after, language) !== undefined || isMark(after?.norm ?? '');
  const spaced = !joined && next?.before === ' ' && /^[0-5]\d$/.test(next.norm) && !opensAnother;
  return { mark, minutes: Number(joined ?? (spaced ? next.norm : 0)), to: at + (spaced ? 2 : 1) };
}

function hasDash(word: Word | undefined): boolean {
  return /[-–—]/.test(word?.before ?? '');
}

function isRange(start: Span, end: number, words: readonly Word[], language: Language): boolean {
  return start.to === end ? hasDash(words[end]) : start.to === end - 1 && language.is('through', words[start.to]);
}

/** Decides from the neighbouring words whether "18 h" or "9.30" is a time of day, and not an amount. */
function isTimeOfDay(
  words: readonly Word[],
  { from, to }: Span,
  hour: number,
  last: Quantity | undefined,
  language: Language,
): boolean {
  if (last && isRange(last, from, words, language))
    return last.unit === 'clock' || (hour > 2 * EARLIEST_OPENING && hour < 24);
  if (language.set(language.data.clock.at ?? '').has(words[from - 1]?.norm ?? '')) return true;
  const rest = words.slice(to, to + 3);
  const startsRange =
    (hasDash(rest[0]) || language.is('through', rest[0])) &&
    rest.some(({ norm }) => /^\d/.test(norm) || language.namedTimes.has(norm));
  return startsRange && hour >= EARLIEST_OPENING && hour < 24;
}

function readClock(
  words: readonly Word[],
  from: number,
  last: Quantity | undefined,
  language: Language,
): Quantity | undefined {
  const { clock, decimal } = language.data;
  const norm = words[from]?.norm ?? '';
  const named = language.namedTimes.get(norm);
  if (named !== undefined) return { value: named, unit: 'clock', from, to: from + 1 };

  const digits = /^(\d{1,2})(?:([:.])(\d\d))?$/.exec(String(language.numbers.get(norm) ?? norm));
  if (!digits || Number(digits[1]) > 24) return undefined;
  const marked = readMark(words, from + 1, (mark) => language.set(clock.mark).has(mark), language);
  const to = marked?.to ?? from + 1;
  const minutes = Number(digits[3] ?? marked?.minutes ?? 0);

  let half = to;
  while (language.set(clock.joins ?? '').has(words[half]?.norm ?? '')) half++;
  const [am, pm] = [clock.am, clock.pm].map((list) => language.set(list).has(words[half]?.norm ?? ''));
  if (am || pm)
    return { value: ((Number(digits[1]) % 12) + (pm ? 12 : 0)) * 60 + minutes, unit: 'clock', from, to: half + 1 };

  const isSure = digits[2] === ':' || (marked !== undefined && !language.units.has(marked.mark));
  const mayBe = marked !== undefined || (digits[2] === '.' && decimal === ',' && !unitOf(words[to], language));
  return isSure || (mayBe && isTimeOfDay(words, { from, to }, Number(digits[1]), last, language))
    ? { value: (Number(digits[1]) % 24) * 60 + minutes, unit: 'clock', from, to }
    : undefined;
}

/** Where the comma is the decimal sign, spaces may separate the thousands: "1 200,50". */
function readDigits(
  words: readonly Word[],
  from: number,
  { data: { decimal } }: Language,
): { value: number; to: number } {
  let digits = words[from]?.norm ?? '';
  let to = from + 1;
  const isGroup = (word?: Word): boolean => word?.before === ' ' && /^\d{3}(,\d+)?$/.test(word.norm);
  while (decimal === ',' && /^\d{1,3}(\.\d{3})*$/.test(digits) && isGroup(words[to])) digits += `.${words[to++]?.norm}`;
  return { value: parseDigits(digits, decimal), to };
}

/** "Two hundred forty-five", "2 million", "treinta y cinco", "quatre-vingt-dix". */
function readNumber(words: readonly Word[], from: number, language: Language): Quantity | undefined {
  const first = words[from]?.norm ?? '';
  const digits = /^\d/.test(first) ? readDigits(words, from, language) : undefined;
  let value = digits ? digits.value : language.numbers.get(first);
  if (value === undefined || Number.isNaN(value)) return undefined;
  let thousands = 0;
  let to = digits?.to ?? from + 1;
  if (!digits && value >= 1000) {
    thousands = value;
    value = 0;
  }
  for (let word = words[to]; word && /^[- ]$/.test(word.before); word = words[to]) {
    const joined = !digits && value >= 20 && language.is('and', word) && !language.is('between', words[from - 1]);
    const next = language.numbers.get(words[joined ? to + 1 : to]?.norm ?? '');
    if (next === undefined || (joined && next >= 100)) break;
    // French adds up to nineteen to 60 and 80 ("soixante-dix"), and says 80 as 4 × 20 ("quatre-vingts").
    const countsInTwenties: boolean = next < 20 && [60, 80].includes(value % 100);
    if (next >= 1000) {
      thousands = next > thousands ? (thousands + value) * next : thousands + value * next;
      value = 0;
    } else if (next === 100) value = (value || 1) * next;
    else if (!digits && next === 20 && value % 100 === 4) value += 76;
    else if (!digits && (countsInTwenties || value % (next < 10 ? 10 : 100) === 0)) value += next;
    else break;
    to += joined ? 2 : 1;
  }
  return { value: thousands + value, from, to };
}

function unitOf(word: Word | undefined, language: Language): string | undefined {
  return word && (language.units.get(word.norm) ?? /^\p{Sc}$/u.exec(word.norm)?.[0]);
}

function withUnit(number: Quantity, words: readonly Word[], firstUnused: number, language: Language): Quantity {
  const leading = { ...number, unit: unitOf(words[number.from - 1], language), from: number.from - 1 };
  if (leading.from >= firstUnused && isMoney(leading)) return leading;
  const isHourMark = (mark: string): boolean =>
    language.set(language.data.clock.mark).has(mark) && language.units.has(mark);
  const timed = readMark(words, number.to, isHourMark, language);
  if (timed?.minutes) return { ...number, value: number.value * 60 + timed.minutes, unit: 'minute', to: timed.to };
  // An article may stand between a fraction and its unit: "half an hour".
  const at = number.to + (number.value < 1 && words[number.to]?.stop && !unitOf(words[number.to], language) ? 1 : 0);
  const unit = /^\+?[- ]?$/.test(words[at]?.before ?? '') ? unitOf(words[at], language) : undefined;
  const signOfNext = words[at]?.before === ' ' && words[at + 1]?.before === '' && /^\d/.test(words[at + 1]?.norm ?? '');
  return unit && !signOfNext ? { ...number, unit, to: at + 1 } : number;
}

/** Marks the 9 of "9-18 Uhr" as a time of day. The 9 of "9-5 pm" stays a bare number, as it could be am or pm. */
function markRangeStart(start: Quantity | undefined, end: Quantity, words: readonly Word[], language: Language): void {
  const hour = parseInt(words[end.from]?.norm ?? '');
  if (!start || start.unit || !(hour > 12 && start.value < hour) || !isRange(start, end.from, words, language)) return;
  Object.assign(start, { unit: 'clock', value: start.value * 60 });
}

/** Every number, price, measure and time of day, however it is written. */
export function readQuantities(words: readonly Word[], language: Language): Quantity[] {
  const found: Quantity[] = [];
  for (let at = 0; at < words.length;) {
    const number = readNumber(words, at, language);
    const quantity =
      readClock(words, at, found.at(-1), language) ??
      (number && withUnit(number, words, found.at(-1)?.to ?? 0, language));
    if (quantity?.unit === 'clock') markRangeStart(found.at(-1), quantity, words, language);
    // "One" with no unit is more often a pronoun or an article than a count.
    if (quantity && (quantity.unit || quantity.value !== 1 || !words[at]?.stop)) found.push(quantity);
    at = quantity?.to ?? at + 1;
  }
  return found;
}
