import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { readQuantities } from '../../language/quantities.ts';
import { readDays, readSchedule, type OpenPeriod } from '../../language/schedule.ts';
import { splitSentences } from '../../language/sentences.ts';
import { enumerate, fill, splitList, unique } from '../../language/text/text.ts';
import type { Word } from '../../language/words.ts';
import type { Statement } from '../contract/contract.ts';
import { quoteWhole } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { allowsVerdict } from '../decide/verdict.ts';
import type { Candidate } from '../find/retriever.ts';
import type { Stance } from '../types/answer.ts';
import { keyWords } from '../understand/question.ts';

function isOpenAt(periods: OpenPeriod[], minute: number): boolean {
  return periods.some(({ from, until }) => from <= minute && minute < until);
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

/** The short source with the opening hours of the site or of the entity asked about. Undefined if sources disagree. */
async function findHours({ knowledge, interpretation, search }: ToolRequest): Promise<Source | undefined> {
  const { language, outline } = knowledge;
  const { subjects, origin } = interpretation;
  const onCard = knowledge
    .subjectsOf(outline.facet('hours')?.subjects)
    .flatMap((subject) => knowledge.sourcesOf(subject));
  await knowledge.load(onCard);
  const isHours = ({ unit, source }: Candidate): boolean => {
    const { titles, body } = knowledge.termsOfUnit(unit);
    const says = (view?: Set<string>): boolean => language.aspects.hours.stems.some((stem) => view?.has(stem));
    const isOwn =
      (origin !== 'named' && !source.entity) || subjects.some((each) => knowledge.sourcesOf(each).includes(source));
    return isOwn && !source.cuts && (says(titles[0]) || says(body[0])) && readSchedule(source.text, language).size > 0;
  };
  const [first, ...others] = [
    ...search.candidates.filter(isHours).map(({ source }) => source),
    ...(origin === 'named' ? [] : onCard),
  ];
  const timesOf = ({ text }: Source): string =>
    String(
      [...readSchedule(text, language)]
        .map(([day, periods]) => [day, periods.map(({ from, until }) => [from, until])])
        .sort(),
    );
  const rivals = others.filter(({ entity }) => entity === first?.entity);
  // With two schedules (two branches, or summer and winter), code cannot tell which is meant, so search answers.
  return first && rivals.every((other) => timesOf(other) === timesOf(first)) && givesOneWeek(first.text, language)
    ? first
    : undefined;
}

/** No two sentences give different hours for one day. */
function givesOneWeek(text: string, language: Language): boolean {
  const days = splitSentences(text, language).flatMap((sentence) => [...readSchedule(sentence, language).keys()]);
  return unique(days).length === days.length;
}

/** The day, from Monday, and the minute in a time zone, or else in the device's own. */
function clockAt(now: Date, timeZone?: string): { day: number; minute: number } {
  const local = new Date(now.toLocaleString('en-US', { timeZone }).replace(/\s/g, ' '));
  return { day: (local.getDay() + 6) % 7, minute: local.getHours() * 60 + local.getMinutes() };
}

/** Answers "are you open on Sunday at 3?" or "right now?" from a source such as "Mon-Fri 8am-6pm". */
export async function hours(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, interpretation, search } = request;
  const { language } = knowledge;
  const { topic } = interpretation;
  const isOnOpening = (word: Word): boolean => isAboutOpening(word, language);
  if (![...search.earlier, ...topic].some(isOnOpening) && !language.aspects.hours.cues.test(topic)) return undefined;
  const { timezone } = knowledge.outline.card;
  const clock = clockAt(request.now, timezone);
  const relative = (['now', 'today', 'tomorrow'] as const).flatMap((cue) =>
    language.cues[cue]
      .find(topic)
      .map((span) => ({ ...span, cue, days: [(clock.day + Number(cue === 'tomorrow')) % 7] })),
  );
  const written = readDays(topic, language);
  const spans = written.length > 0 ? written : relative;
  let days = unique(spans.flatMap((span) => span.days));
  const quantities = readQuantities(topic, language);
  const rest = [
    ...search.earlier,
    ...outside(topic, [...spans, ...quantities, ...language.aspects.hours.cues.find(topic)]),
  ];
  const source = days.length > 0 && keyWords(rest, language).every(isOnOpening) && (await findHours(request));
  if (!source) return undefined;

  const schedule = readSchedule(source.text, language);
  const entities = source.entity ? [source.entity] : [];
  const whole = quoteWhole(source, knowledge);
  // Hours that name most of the week are the whole week's, so a day that they leave out is closed.
  const isWholeWeek = schedule.size >= 4 || source.fact?.complete === true;
  const isListed = days.every((day) => schedule.has(day));
  if (!isListed && !isWholeWeek) return { stance: 'stated', subjects: entities, statements: [whole] };

  const periodsOf = (day: number): OpenPeriod[] => schedule.get(day) ?? [];
  const [time] = quantities;
  let minute = time?.value ?? (spans === relative && relative[0]?.cue === 'now' ? clock.minute : undefined);
  // Just after midnight, it may still be yesterday's hours.
  const yesterday = (clock.day + 6) % 7;
  if (!time && minute !== undefined && isOpenAt(periodsOf(yesterday), minute + 1440)) {
    days = [yesterday];
    minute += 1440;
  }
  const isOpen = (day: number): boolean =>
    minute === undefined
      ? periodsOf(day).length > 0
      : isOpenAt(periodsOf(day), minute) || (!!time && isOpenAt(periodsOf(day), minute + 1440));
  const open = unique(days.map(isOpen));
  const asksClosed = topic.some((word) => language.opposites.has(word.norm));
  const isRange = topic.some(
    (word) => language.is('through', word) && !language.set(language.data.clock.at ?? '').has(word.norm),
  );
  // Without the site's time zone, the visitor's clock may be hours away from the owner's.
  const isPlain =
    (spans === written || !!timezone) &&
    (!time || (time.unit === 'clock' && !isRange)) &&
    allowsVerdict(request, (word) => !rest.includes(word) || isOnOpening(word));
  const stance: Stance = !isPlain ? 'stated' : open.length > 1 ? 'mixed' : open[0] === asksClosed ? 'no' : 'yes';
  // The source stays in view, since it may hold an exception, such as for holidays.
  const statements =
    days.length <= 2 ? [sentences(days, periodsOf, source, knowledge), { ...whole, fixed: true }] : [whole];
  return { stance, subjects: entities, statements };
}
