import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { splitSentences } from '../../language/sentences.ts';
import { readWords, type Word } from '../../language/words.ts';
import { asksForAspect } from './question.ts';

/** Any further questions in a message are joined to the last of these. */
const MAX_QUESTIONS = 3;

/** "How much is", "do you": the order of words that only the start of a question has. */
function opensQuestion(words: Word[], at: number, language: Language): boolean {
  const isAuxiliary = (word?: Word): boolean => language.is('auxiliaries', word);
  const isCued = (): boolean => language.cues.askingVerb.find(words).some(({ from }) => from === at);
  if (language.is('and', words[at - 1]) && !words[at]?.stop && isCued()) return true;
  if (isAuxiliary(words[at]))
    return (
      language.is('subjects', words[at + 1]) &&
      !isAuxiliary(words[at - 1]) &&
      !(
        language.is('subjects', words[at - 1]) &&
        words[at]?.before.trim() === '' &&
        language.is('pronouns', words[at + 1])
      )
    );
  if (!language.is('questionWords', words[at])) return false;
  const verb = words.slice(at + 1, at + 4).findIndex(isAuxiliary);
  const subject = words.slice(at + 1, at + 4).findIndex((word) => language.is('subjects', word));
  if (verb < 0 || (subject >= 0 && subject < verb)) return false;
  if (subject === verb + 1 || language.is('and', words[at - 1])) return true;
  // The "where pets are" of "rooms where pets are allowed" opens nothing.
  const opening = words.slice(at, at + verb + 1);
  const asksAspect = asksForAspect(opening, language);
  return (
    verb > 0 && (at === 0 || asksAspect || /[,;]/.test(opening[0]?.before ?? '') || opening.every(({ stop }) => stop))
  );
}

/** Splits questions that have no punctuation between them: "how much is it and do you open sunday". */
function splitRunOn(sentence: string, language: Language): string[] {
  const words = readWords(sentence, language);
  const starts = [0];
  words.forEach((_, at) => {
    const head = words.slice(starts.at(-1), at);
    // "Is it A or is it B?" is one question.
    if (language.is('or', words[at - 1])) return;
    if (!opensQuestion(words, at, language) || language.cues.tag.test(words.slice(at))) return;
    const unframed = outside(head, language.cues.request.find(head));
    const verb = unframed.findIndex((word) => language.is('auxiliaries', word));
    const isWhole = verb >= 0 && unframed.slice(verb).some((word) => !word.stop);
    if (isWhole) starts.push(at);
  });
  const offsets = starts.map((at, index) => (index === 0 ? 0 : words[at]?.start));
  return offsets.map((offset, index) => sentence.slice(offset, offsets[index + 1]).trim());
}

function asksSomething(piece: string, language: Language): boolean {
  const words = readWords(piece, language);
  const unframed = outside(words, [...language.cues.chatter.find(words), ...language.cues.request.find(words)]);
  const hasTopic = unframed.some((word) => !word.stop && !language.isLight(word.stem));
  const asks = piece.includes('?') || [0, 1].some((at) => opensQuestion(words, at, language));
  // "When I arrive" only sets the scene.
  const isScene = language.cues.conditional.test(words.slice(0, 1)) && language.is('subjects', words[1]);
  const opens = language.is('auxiliaries', words[0]) || (language.is('questionWords', words[0]) && !isScene);
  return (asks || opens) && (hasTopic || asksForAspect(words, language));
}

/** Splits a message into questions. A sentence that asks nothing stays with a neighbouring question, as its context. */
export function splitQuestions(message: string, language: Language): string[] {
  const questions: string[] = [];
  let context: string[] = [];
  for (const piece of splitSentences(message, language).flatMap((sentence) => splitRunOn(sentence, language))) {
    context.push(piece);
    if (!asksSomething(piece, language)) continue;
    questions.push(context.join('\n'));
    context = [];
  }
  if (questions.length < 2) return [message];
  const kept = questions.slice(0, MAX_QUESTIONS - 1);
  const rest = [...questions.slice(MAX_QUESTIONS - 1), ...context];
  if (questions.length < MAX_QUESTIONS) rest.unshift(kept.pop() ?? '');
  return [...kept, rest.join('\n')];
}
