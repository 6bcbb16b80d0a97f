import type { Knowledge } from '../../knowledge/knowledge.ts';
import { fold } from '../../language/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import { lastAsked, type Memory } from '../remember/memory.ts';
import { asksForAspect, keyWords, readQuestion, type Question } from './question.ts';

export interface FollowUp {
  /** The question, with what it takes over from the last one written in. */
  question: Question;
  /** The last question's words, where this one only varies them: "and on Sundays?". */
  earlier?: Word[];
}

/** Fills in what a question leaves to the one before it. */
export function completeQuestion(question: Question, memory: Memory, knowledge: Knowledge): FollowUp {
  const { language } = knowledge;
  const { words, mentions } = question;
  const last = lastAsked(memory);
  if (!last) return { question };
  const rewritten = (text: string, polar: boolean): Question => ({
    ...readQuestion(text, knowledge),
    text: question.text,
    polar,
  });

  // What the package had nothing on is no entity, yet "it" can mean it, and it keeps its spelling.
  const { gap } = last;
  const pronoun = words.findLast((word) => language.is('thingPronouns', word));
  const repeated = gap && words.find(({ norm }) => norm === fold(gap));
  const standIn = repeated || (gap && mentions.length === 0 && last.subjectless ? pronoun : undefined);
  if (gap && standIn) {
    return {
      question: rewritten(
        question.text.slice(0, standIn.start) + gap + question.text.slice(standIn.end),
        question.polar,
      ),
    };
  }

  const cued = language.cues.followUp.test(words) || language.cues.correction.test(words);
  const points = (['other', 'first', 'second'] as const).flatMap((cue) => language.cues[cue].find(words));
  const unsaid = words.filter(
    (_, at) => ![...question.framing, ...mentions, ...points].some(({ from, to }) => from <= at && at < to),
  );
  const asksAspect = asksForAspect(unsaid, language);
  const onlyEntity = mentions.length + points.length > 0 && keyWords(unsaid, language).length === 0 && !asksAspect;
  const hasOwnVerb = unsaid.some((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  if (hasOwnVerb || !last.topic) return { question };
  if (onlyEntity && (cued || points.length > 0 || last.stance === 'clarify')) {
    const earlier = readWords(last.topic, language).filter((word) => !language.is('pronouns', word));
    return { question: rewritten(`${question.text}\n${earlier.map(({ norm }) => norm).join(' ')}`, last.polar) };
  }
  if (!cued || asksAspect) return { question };
  return { question: { ...question, polar: last.polar }, earlier: readWords(last.topic, language) };
}
