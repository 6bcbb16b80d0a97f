import type { Knowledge } from '../../knowledge/knowledge.ts';
import { outside } from '../../language/phrases.ts';
import { readDays } from '../../language/schedule.ts';
import { readWords, type Word } from '../../language/words.ts';
import { lastAsked, type Memory } from '../remember/memory.ts';
import { asksForAspect, isOwnPronoun, keyWords, readQuestion, type Question } from './question.ts';

export interface FollowUp extends Question {
  /** The previous question's words, which search adds if this one cannot stand alone. */
  earlier: Word[];
  /** It opens as a follow-up does, and has no verb of its own: "and on Sundays?". */
  isCued: boolean;
  /** It has a pronoun that refers to an earlier turn. */
  pointsBack: boolean;
}

/** A pronoun does not refer back after a subject in the same message: "my key is bent, can you fix it?". */
function refersBack(words: Word[], knowledge: Knowledge): boolean {
  const { language } = knowledge;
  const verb = words.findIndex((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  const hasSubject = verb > 0 && keyWords(words.slice(0, verb), language).length > 0;
  const rest = outside(hasSubject ? words.slice(0, verb) : words, [
    ...language.cues.existence.find(words),
    ...language.cues.thisSite.find(words),
  ]);
  // The "one" of "more than one row" is a number, and that of "the blue one" is not.
  const isCount = ({ norm }: Word, at: number): boolean =>
    language.numbers.has(norm) &&
    rest[at + 1]?.stop === false &&
    !rest
      .slice(Math.max(0, at - 2), at)
      .some((word) => language.is('neutral', word) || language.is('questionWords', word));
  return rest.some((word, at) => language.is('pronouns', word) && !isOwnPronoun(word, knowledge) && !isCount(word, at));
}

/**
 * The previous question's keywords, less those that this one replaces: a new day replaces the old day, and "and on
 * Linux?" replaces "on Windows".
 */
function carriedWords(earlier: Word[], topic: Word[], isCued: boolean, { language }: Knowledge): Word[] {
  const days = readDays(topic, language).length > 0 ? readDays(earlier, language) : [];
  const [lead] = topic;
  const from = isCued && lead?.stop ? earlier.findLastIndex(({ norm }) => norm === lead.norm) : -1;
  const to = earlier.findIndex((word, at) => at > from + 1 && word.stop && !earlier[at - 1]?.stop);
  const phrase = from > 0 ? [{ from, to: to < 0 ? earlier.length : to }] : [];
  return keyWords(outside(earlier, [...days, ...phrase]), language).filter(
    ({ stem }) => !topic.some((word) => word.stem === stem),
  );
}

/** Reads a question, and fills in what it leaves out from the one before it. */
export function readFollowUp(text: string, memory: Memory, knowledge: Knowledge): FollowUp {
  const { language } = knowledge;
  const question = readQuestion(text, knowledge);
  const { words, mentions, framing } = question;
  const last = language.cues.newTopic.test(words) ? undefined : lastAsked(memory);
  const rest = outside(words, [
    ...[...framing, ...mentions],
    ...(['other', 'first', 'second'] as const).flatMap((cue) => language.cues[cue].find(words)),
  ]);
  const hasOwnVerb = rest.some((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  const isCued = !hasOwnVerb && (language.cues.followUp.test(words) || language.cues.correction.test(words));
  const pointsBack = !!last && refersBack(outside(words, framing), knowledge);
  // What the site lacks stays the topic only while it is asked about as "it".
  const presses = isCued || (pointsBack && words.some((word) => language.is('thingPronouns', word)));
  const { topic = '', referent = topic } = (last?.absent && !presses ? undefined : last) ?? {};
  const namesItem = question.parts.some(({ subject }) => subject.isItem);
  const before = readWords(!isCued ? referent : namesItem || topic.includes(referent) ? topic : referent, language);
  const read = { ...question, earlier: carriedWords(before, question.topic, isCued, knowledge), isCued, pointsBack };
  if (!last?.topic || hasOwnVerb) return read;

  const asksAspect = asksForAspect(rest, language);
  const names = rest.length < outside(words, framing).length;
  const onlyNames = names && keyWords(rest, language).length === 0 && !asksAspect;
  // "And the blue one?" repeats the previous question for another entity, provided that it was about an entity.
  if (onlyNames && (last.stance === 'clarify' || (!last.subjectless && (isCued || mentions.length === 0)))) {
    const again = readWords(last.topic, language).filter((word) => !language.is('pronouns', word));
    const whole = readQuestion(`${text}\n${again.map(({ norm }) => norm).join(' ')}`, knowledge);
    return { ...read, ...whole, text, polar: last.polar, earlier: [] };
  }
  return isCued && !asksAspect && !onlyNames ? { ...read, polar: last.polar } : read;
}
