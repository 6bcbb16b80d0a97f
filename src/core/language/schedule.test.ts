import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLanguage } from './language.ts';
import { readDays, readSchedule } from './schedule.ts';
import { splitList } from './text/text.ts';
import { readWords } from './words.ts';

const languages = Object.fromEntries(
  await Promise.all(['en', 'es', 'de', 'fr'].map(async (tag) => [tag, await loadLanguage(tag)] as const)),
);

/** The hours of each day from Monday on: `x` where it is closed, and `?` where nothing is said. */
function week(tag: string, text: string): string {
  const schedule = readSchedule(text, languages[tag]!);
  const hours = (day: number): string | undefined =>
    schedule
      .get(day)
      ?.map(({ from, until }) => `${from / 60}-${until / 60}`)
      .join('+');
  return Array.from({ length: 7 }, (_, day) => (hours(day) ?? '?') || 'x').join(' ');
}

describe('readSchedule', () => {
  it.each([
    ['en', 'Mon-Fri 8am-6pm, Sat 9-1, closed Sunday', '8-18 8-18 8-18 8-18 8-18 9-13 x'],
    ['en', '10am to 4pm on weekends', '? ? ? ? ? 10-16 10-16'],
    ['en', 'Friday 6pm-2am', '? ? ? ? 18-26 ? ?'],
    ['en', 'Tuesday 9-12 and 1-5pm', '? 9-12+13-17 ? ? ? ? ?'],
    ['en', 'Daily 9am-5pm except Monday', 'x 9-17 9-17 9-17 9-17 9-17 9-17'],
    ['en', 'We were founded on a Monday', '? ? ? ? ? ? ?'],
    [
      'es',
      'De lunes a miércoles de 9:00 a 14:00 y de 16 a 20 h; domingos cerrado',
      '9-14+16-20 9-14+16-20 9-14+16-20 ? ? ? x',
    ],
    ['es', 'Fines de semana desde las 10 de la mañana hasta las 6 de la tarde', '? ? ? ? ? 10-18 10-18'],
    ['de', 'Mo.–Fr. 9–18.30 Uhr, Sa. 10 bis 14 Uhr, So. geschlossen', '9-18.5 9-18.5 9-18.5 9-18.5 9-18.5 10-14 x'],
    ['de', 'Montag Ruhetag, Di-So 11-22 Uhr', 'x 11-22 11-22 11-22 11-22 11-22 11-22'],
    ['fr', 'Du mardi au jeudi de 9 h 30 à 18 h. Fermé le lundi.', 'x 9.5-18 9.5-18 9.5-18 ? ? ?'],
    ['fr', 'Mer-Ven 9h-12h et 14h-19h', '? ? 9-12+14-19 9-12+14-19 9-12+14-19 ? ?'],
    ['fr', 'Le samedi de 8h à midi', '? ? ? ? ? 8-12 ?'],
  ])('reads %s: %s', (tag, text, expected) => {
    expect(week(tag, text)).toBe(expected);
  });

  it.each([
    ['en', 'to', ':00'],
    ['es', 'a', ' h'],
    ['de', 'bis', ' Uhr'],
    ['fr', 'au', 'h'],
  ])('reads any range of days in %s, also across the weekend', (tag, link, mark) => {
    const names = languages[tag]!.data.days.map((forms) => splitList(forms)[0]);
    const days = fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 6 }));
    const hours = fc.tuple(fc.integer({ min: 6, max: 12 }), fc.integer({ min: 13, max: 23 }));
    fc.assert(
      fc.property(days, hours, ([first, more], [from, until]) => {
        const text = `${names[first]} ${link} ${names[(first + more) % 7]} ${from}${mark}-${until}${mark}`;
        const expected = names.map((_, day) => ((day - first + 7) % 7 <= more ? `${from}-${until}` : '?'));
        expect(week(tag, text)).toBe(expected.join(' '));
      }),
      { seed: 5 },
    );
  });
});

describe('readDays', () => {
  it.each([
    ['de', 'Ist das so teuer?', []],
    ['de', 'Sa und So', [5, 6]],
    ['es', 'con vistas al mar', []],
    ['fr', 'un jeu au bord de la mer le jeudi', [3]],
  ])('takes a short name for a day only among days and hours, in %s: %s', (tag, text, expected) => {
    const language = languages[tag]!;
    expect(readDays(readWords(text, language), language).flatMap(({ days }) => days)).toEqual(expected);
  });
});
