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

/** The quantity in a unit that its like can be compared in: "1 hour" and "60 minutes" come out equal. */
export function comparable({ value, unit = '' }: Quantity): { value: number; unit: string } {
  const [minutes, months] = [MINUTES_IN[unit], MONTHS_IN[unit]];
  if (minutes) return { value: value * minutes, unit: 'minute' };
  return months ? { value: value * months, unit: 'month' } : { value, unit };
}

/** Whether `said` repeats `source`. It may leave the unit out, but not change it. */
export function sameQuantity(said: Quantity, source: Quantity): boolean {
  if (!said.unit && source.unit === 'clock') return (said.value * 60) % 720 === source.value % 720;
  if (!said.unit || (!source.unit && !isMoney(said))) return said.value === source.value;
  const [a, b] = [comparable(said), comparable(source)];
  return a.unit === b.unit && a.value === b.value;
}

function parseDigits(digits: string, decimal: string): number {
  const group = decimal === '.' ? ',' : '.';
  const grouped = new RegExp(`^\\d{1,3}(\\${group}\\d{3})+(\\${decimal}\\d+)?$`).test(digits);
  return Number((grouped ? digits.replaceAll(group, '') : digits).replace(',', '.'));
}

function readClock(words: readonly Word[], from: number, language: Language): Quantity | undefined {
  const { clock } = language.data;
  const norm = words[from]?.norm ?? '';
  const named = language.namedTimes.get(norm);
  if (named !== undefined) return { value: named, unit: 'clock', from, to: from + 1 };

  const digits = /^(\d{1,2})(?:([:.])(\d\d))?$/.exec(String(language.numbers.get(norm) ?? norm));
  if (!digits || Number(digits[1]) > 24) return undefined;
  const next = words[from + 1]?.norm ?? '';
  const [am, pm, marked] = [clock.am, clock.pm, clock.mark].map((list) => language.set(list).has(next));
  if (!am && !pm && !marked && digits[2] !== ':') return undefined;
  const hour = am || pm ? (Number(digits[1]) % 12) + (pm ? 12 : 0) : Number(digits[1]) % 24;
  return { value: hour * 60 + Number(digits[3] ?? 0), unit: 'clock', from, to: from + (am || pm || marked ? 2 : 1) };
}

/** "Two hundred forty-five", "2 million". */
function readNumber(words: readonly Word[], from: number, language: Language): Quantity | undefined {
  const first = words[from]?.norm ?? '';
  let value = /^\d/.test(first) ? parseDigits(first, language.data.decimal) : language.numbers.get(first);
  if (value === undefined || Number.isNaN(value)) return undefined;
  let [thousands, to] = [0, from + 1];
  for (let word = words[to]; word && /^[- ]$/.test(word.before); word = words[++to]) {
    const next = language.numbers.get(word.norm);
    if (next === undefined) break;
    if (next >= 1000) [thousands, value] = [thousands + value * next, 0];
    else if (next === 100) value *= next;
    else if (!/^\d/.test(first) && value % (next < 10 ? 10 : 100) === 0) value += next;
    else break;
  }
  return { value: thousands + value, from, to };
}

function unitOf(word: Word | undefined, language: Language): string | undefined {
  return word && (language.units.get(word.norm) ?? /^\p{Sc}$/u.exec(word.norm)?.[0]);
}

function withUnit(number: Quantity, words: readonly Word[], free: number, language: Language): Quantity {
  const leading = { ...number, unit: unitOf(words[number.from - 1], language), from: number.from - 1 };
  if (leading.from >= free && isMoney(leading)) return leading;
  // An article may stand between a fraction and its unit: "half an hour".
  const at = number.to + (number.value < 1 && words[number.to]?.stop && !unitOf(words[number.to], language) ? 1 : 0);
  const unit = /^[- ]?$/.test(words[at]?.before ?? '') ? unitOf(words[at], language) : undefined;
  const signOfNext = words[at]?.before === ' ' && words[at + 1]?.before === '' && /^\d/.test(words[at + 1]?.norm ?? '');
  return unit && !signOfNext ? { ...number, unit, to: at + 1 } : number;
}

/** Every number, price, measure and time of day, however it is written. */
export function readQuantities(words: readonly Word[], language: Language): Quantity[] {
  const found: Quantity[] = [];
  for (let at = 0; at < words.length;) {
    const number = readNumber(words, at, language);
    const quantity =
      readClock(words, at, language) ?? (number && withUnit(number, words, found.at(-1)?.to ?? 0, language));
    // "One" with no unit is more often a pronoun or an article than a count.
    if (quantity && (quantity.unit || !words[at]?.stop)) found.push(quantity);
    at = quantity?.to ?? at + 1;
  }
  return found;
}
