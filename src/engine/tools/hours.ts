import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { readQuantities } from '../../language/quantities.ts';
import { readDays, readSchedule, type OpenPeriod } from '../../language/schedule.ts';
import { enumerate, fill, splitList, unique } from '../../language/text.ts';
import { readClauses } from '../../language/clauses.ts';
import type { Word } from '../../language/words.ts';
import type { Stance } from '../answer.ts';
import { keyWords } from '../understand/question.ts';
import { heldBy } from './facts.ts';
import { quote, type Finding, type Request, type Statement } from './finding.ts';
import type { Source } from '../../knowledge/sources.ts';

function isOpenAt(periods: OpenPeriod[], minute: number | undefined): boolean {
  return periods.some(
    ({ from, until }) => minute === undefined || [minute, minute + 1440].some((at) => from <= at && at < until),
  );
}

function isAboutOpening(word: Word, language: Language): boolean {
  return (
    language.aspects.hours.stems.includes(language.opposites.get(word.norm) ?? word.stem) ||
    language.aspects.hours.cues.test([word])
  );
}

/** One sentence for each set of days that share their hours. */
function sentences(
  days: number[],
  periodsOf: (day: number) => OpenPeriod[],
  source: Source,
  knowledge: Knowledge,
): Statement {
  const { templates, days: dayNames } = knowledge.language.data;
  const entity = source.entity?.name ?? knowledge.settings.name;
  const hoursOf = (day: number): string =>
    enumerate(
      periodsOf(day).map(({ text }) => text),
      templates.and,
    );
  const texts = unique(days.map(hoursOf)).map((hours) => {
    const names = days.filter((day) => hoursOf(day) === hours).map((day) => splitList(dayNames[day] ?? '')[0] ?? '');
    return fill(hours ? templates.open : templates.closed, { entity, day: enumerate(names, templates.and), hours });
  });
  return { text: texts.join(' '), sources: [source], derived: true };
}

/** Days and times of day, held against a source such as "Mon-Fri 8am-6pm". */
export function hours({ knowledge, question, reading, hits }: Request): Finding | undefined {
  const { language } = knowledge;
  const spans = readDays(reading.topic, language);
  const days = unique(spans.flatMap((span) => span.days));
  if (days.length === 0) return undefined;

  const quantities = readQuantities(reading.topic, language);
  const rest = outside(reading.topic, [...spans, ...quantities, ...language.aspects.hours.cues.find(reading.topic)]);
  const others = keyWords(rest, language).filter((word) => !isAboutOpening(word, language));
  const fitting = hits.filter(({ source }) => {
    const held = heldBy(source, knowledge);
    const isOpeningHours = language.aspects.hours.stems.some((stem) => held.has(stem));
    return others.length > 0 ? others.every(({ stem }) => held.has(stem)) : isOpeningHours;
  });
  const source = fitting.map((hit) => hit.source).find(({ text }) => readSchedule(text, language).size > 0);
  if (!source || (reading.entities.length !== 1 && unique(fitting.map((hit) => hit.source.entity)).length > 2))
    return undefined;

  const schedule = readSchedule(source.text, language);
  const entities = source.entity ? [source.entity] : [];
  // Hours that name most of the week are the whole week's, so a day that they leave out is closed.
  const isWholeWeek = schedule.size >= 4 || source.fact?.complete === true;
  const isOpeningHours = others.length === 0;
  if (days.some((day) => !schedule.has(day)) && !isWholeWeek)
    return { stance: 'stated', entities, statements: [quote(source)] };

  const periodsOf = (day: number): OpenPeriod[] => schedule.get(day) ?? [];
  const [time] = quantities;
  const open = unique(days.map((day) => isOpenAt(periodsOf(day), time?.value)));
  const asksClosed = reading.topic.some((word) => language.opposites.has(word.norm));
  const isPlain =
    !time ||
    (time.unit === 'clock' &&
      !reading.topic.some(
        (word) => language.is('through', word) && !language.set(language.data.clock.at ?? '').has(word.norm),
      ));
  const denied = !asksClosed && readClauses(reading.topic, language).some(({ negated }) => negated);
  let stance: Stance = 'stated';
  if (question.polar && isPlain && !denied) stance = open.length > 1 ? 'mixed' : open[0] === asksClosed ? 'no' : 'yes';
  const listed = days.every((day) => schedule.has(day));
  const derived = sentences(days, periodsOf, source, knowledge);
  const statements =
    isOpeningHours && days.length <= 2
      ? [derived, ...(listed ? [] : [{ ...quote(source), item: true }])]
      : [quote(source)];
  return { stance, entities, statements };
}
