import type { Language } from '../../language/language.ts';
import type { Word } from '../../language/words.ts';

/** Whether a question starts at this word, anywhere in a message: "can I", "what". */
function startsAsking(words: readonly Word[], at: number, language: Language): boolean {
  const opens = at === 0 || /[,.!?;\n]/.test(words[at]?.before ?? '');
  if (language.is('auxiliaries', words[at])) return opens || language.is('subjects', words[at + 1]);
  return opens && language.is('questionWords', words[at]);
}

/** The words that give a question's reason or setting: "if my plans change", or a sentence that asks nothing. */
export function asideWords(words: readonly Word[], language: Language): Set<Word> {
  const cued = new Set(language.cues.aside.find(words).map(({ from }) => from));
  const asks = words.some((_, at) => startsAsking(words, at, language));
  const asides = new Set<Word>();
  let inAside = false;
  words.forEach((word, at) => {
    const newSentence = at === 0 || /[.!?]\s|\n/.test(word.before);
    if (cued.has(at)) inAside = true;
    else if (startsAsking(words, at, language)) inAside = false;
    else if (newSentence) inAside = (asks || word.before.includes('?')) && language.is('subjects', word);
    else if (word.before.includes(',')) inAside = false;
    if (inAside) asides.add(word);
  });
  return asides;
}
