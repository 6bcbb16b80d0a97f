import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readWords, type Word } from '../../language/words.ts';
import { lastAsked, type Memory } from '../remember/memory.ts';
import { asksForAspect, keyWords, readQuestion, type Question } from './question.ts';

export interface FollowUp {
  /** The question, rewritten to include the previous one if it only names another entity. */
  question: Question;
  /** The previous question's words, which search adds if this one cannot stand alone. */
  earlier: Word[];
  /** It opens as a follow-up does, and has no verb of its own: "and on Sundays?". */
  isCued: boolean;
}

/** Resolves ellipsis: fills in what a question leaves out from the one before it. */
export function completeQuestion(question: Question, memory: Memory, knowledge: Knowledge): FollowUp {
  const { language } = knowledge;
  const { words, mentions } = question;
  const last = lastAsked(memory);
  const isCued = language.cues.followUp.test(words) || language.cues.correction.test(words);
  if (!last?.topic) return { question, earlier: [], isCued };
  const earlier = readWords(last.topic, language);

  const references = (['other', 'first', 'second'] as const).flatMap((cue) => language.cues[cue].find(words));
  const rest = words.filter(
    (_, at) => ![...question.framing, ...mentions, ...references].some(({ from, to }) => from <= at && at < to),
  );
  const asksAspect = asksForAspect(rest, language);
  const onlyEntity = mentions.length + references.length > 0 && keyWords(rest, language).length === 0 && !asksAspect;
  const hasOwnVerb = rest.some((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  if (hasOwnVerb) return { question, earlier, isCued: false };
  // "And the blue one?" repeats the previous question for another entity, provided that it was about an entity.
  const asksAgain = last.stance === 'clarify' || (!last.subjectless && (isCued || references.length > 0));
  if (onlyEntity && asksAgain) {
    const again = earlier.filter((word) => !language.is('pronouns', word)).map(({ norm }) => norm);
    const read = readQuestion(`${question.text}\n${again.join(' ')}`, knowledge);
    return { question: { ...read, text: question.text, polar: last.polar }, earlier: [], isCued };
  }
  const isVariation = isCued && !asksAspect && !onlyEntity;
  return { question: isVariation ? { ...question, polar: last.polar } : question, earlier, isCued };
}
