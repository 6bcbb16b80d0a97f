import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLanguage } from './language.ts';
import { readQuantities, sameQuantity, type Quantity } from './quantities.ts';
import { readWords } from './words.ts';

const languages = Object.fromEntries(
  await Promise.all(['en', 'es', 'de', 'fr'].map(async (tag) => [tag, await loadLanguage(tag)] as const)),
);

function read(tag: string, text: string): Quantity[] {
  const language = languages[tag]!;
  return readQuantities(readWords(text, language), language);
}

function show({ value, unit }: Quantity): string {
  if (unit === 'clock') return `${Math.floor(value / 60)}:${String(value % 60).padStart(2, '0')}`;
  return unit ? `${value} ${unit}` : String(value);
}

const shown = (tag: string, text: string): string => read(tag, text).map(show).join(', ');

describe('readQuantities', () => {
  it.each([
    ['en', 'two or 2', '2, 2'],
    ['en', '$1,200.00', '1200 usd'],
    ['en', 'two hundred and forty-five dollars', '245 usd'],
    ['en', 'between twenty and five', '20, 5'],
    ['en', '2 million', '2000000'],
    ['en', '6 pm, 6 p.m. or 18:00', '18:00, 18:00, 18:00'],
    ['en', '12 am to noon', '0:00, 12:00'],
    ['en', 'stays of 7+ days', '7 day'],
    ['en', 'half an hour', '0.5 hour'],
    ['en', 'the one that lasts one day', '1 day'],
    ['en', 'size 10 $5', '10, 5 usd'],
    ['es', '1.200,50 €', '1200.5 eur'],
    ['es', 'dos mil trescientos treinta y cinco euros', '2335 eur'],
    ['es', 'un millón', '1000000'],
    ['es', 'a las 6 de la tarde', '18:00'],
    ['es', 'de 9 a 18 h', '9:00, 18:00'],
    ['es', 'a las 8 horas', '8:00'],
    ['es', 'tarda 8 horas', '8 hour'],
    ['es', 'de 24 a 48 horas', '24, 48 hour'],
    ['de', '18 Uhr oder 18 Uhr 30', '18:00, 18:30'],
    ['de', '9.30–18.00', '9:30, 18:00'],
    ['de', '9.30 Euro', '9.3 eur'],
    ['de', '6 Uhr abends', '18:00'],
    ['de', 'fünfundvierzig Minuten', '45 minute'],
    ['de', 'eine halbe Stunde', '0.5 hour'],
    ['fr', '1\u202f200,50\u00a0€', '1200.5 eur'],
    ['fr', 'à 18 h 30', '18:30'],
    ['fr', '9h-18h30', '9:00, 18:30'],
    ['fr', 'de 18h à 2h', '18:00, 2:00'],
    ['fr', 'en 2 h', '2 hour'],
    ['fr', 'dure 1h30', '90 minute'],
    ['fr', '2 à 3 heures', '2, 3 hour'],
    ['fr', 'quatre-vingt-dix-sept, soixante et onze', '97, 71'],
    ['fr', 'mille deux cents', '1200'],
  ])('reads %s: %s', (tag, text, expected) => {
    expect(shown(tag, text)).toBe(expected);
  });

  it.each(['en', 'es', 'de', 'fr'])('reads any price as Intl writes it in %s', (tag) => {
    const format = new Intl.NumberFormat(tag, { style: 'currency', currency: 'EUR' });
    fc.assert(
      fc.property(fc.nat(1e9), (cents) => {
        expect(shown(tag, format.format(cents / 100))).toBe(`${cents / 100} eur`);
      }),
      { seed: 3 },
    );
  });

  it('reads any time of day alike in each way of writing it', () => {
    fc.assert(
      fc.property(fc.nat(23), fc.nat(59), (hour, minute) => {
        const mm = String(minute).padStart(2, '0');
        const times = [
          shown('en', `${hour % 12 || 12}:${mm} ${hour < 12 ? 'am' : 'pm'}`),
          shown('es', `a las ${hour}:${mm} h`),
          shown('de', `${hour}.${mm} Uhr`),
          shown('fr', `à ${hour} h ${mm}`),
          shown('fr', `à ${hour}h${mm}`),
        ];
        expect(new Set(times)).toEqual(new Set([`${hour}:${mm}`]));
      }),
      { seed: 4 },
    );
  });
});

describe('sameQuantity', () => {
  it.each([
    ['two', '2', true],
    ['1 hour', '60 minutes', true],
    ['a period of 2 years', '24 months', true],
    ['89', '$89', true],
    ['6', '18:00', true],
    ['6 am', '18:00', false],
    ['$89', '89', false],
    ['$89', '£89', false],
    ['90 days', '90 minutes', false],
  ])('of "%s" and "%s" is %s', (said, source, expected) => {
    const [[a], [b]] = [read('en', said), read('en', source)];
    expect(sameQuantity(a!, b!)).toBe(expected);
  });
});
