import type { Reason } from '../../../core/engine/types/answer.ts';
import { checkForm } from '../../../core/engine/verify/form.ts';
import { explain, violation } from '../../../core/engine/verify/violation.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Source } from '../../../core/knowledge/sources.ts';
import type { Language } from '../../../core/language/language.ts';
import { readQuantities, sameQuantity } from '../../../core/language/quantities.ts';
import { readWords, type Word } from '../../../core/language/words.ts';

/** The checks of form that do not depend on the sentence's language. */
const ANY_LANGUAGE = ['reasoning', 'markup', 'link', 'forbidden'];

/** A source with all that it takes for granted. */
export function fullText({ title, entity, fact, text }: Source): string {
  return [fact ? undefined : entity?.name, title, text].filter(Boolean).join(': ');
}

/** The little that can be checked of a sentence in another language than its sources: its names and its numbers. */
export function checkTranslation(text: string, spoken: Language, sources: Source[], knowledge: Knowledge): Reason[] {
  const { language, names, settings } = knowledge;
  const source = sources.map(fullText).join('\n');
  const sourceWords = readWords(source, language);
  const [words, asOwn] = [readWords(text, spoken), readWords(text, language)];

  const known = new Set([...sourceWords, ...readWords(settings.name, language)].map(({ norm }) => norm));
  // A capital says nothing at a sentence's start, or in German, but the package knows its own names.
  const ofEntities = names
    .find(asOwn)
    .flatMap(({ from, to }) => asOwn.slice(from, to))
    .filter((word) => !word.stop && /^\p{Lu}/u.test(word.text));
  const strangers = [...words.filter(({ name }) => name), ...ofEntities].filter(({ norm }) => !known.has(norm));

  const held = readQuantities(sourceWords, language);
  const quantities = readQuantities(words, spoken);
  const written = new Set(sourceWords.map(({ norm }) => norm));
  const isWrong = (word: Word, at: number): boolean => {
    const said = quantities.find(({ from, to }) => from <= at && at < to);
    if (!said) return /\p{Nd}/u.test(word.norm) && !written.has(word.norm);
    // In many languages "one" is also the article.
    const isArticle = said.value === 1 && !said.unit && !/\d/.test(word.norm);
    return !isArticle && !held.some((each) => sameQuantity(said, each));
  };
  const numbers = words.filter(isWrong);

  const form = checkForm({
    text,
    words: asOwn,
    earlier: [],
    source,
    sourceWords,
    urls: sources.map(({ url }) => url),
    knowledge,
  });
  return explain(
    [
      ...form.filter(({ code }) => ANY_LANGUAGE.includes(code)),
      ...(spoken.cues.reasoning.test(words) ? [violation('reasoning')] : []),
      ...(strangers.length > 0 ? [violation('name', strangers)] : []),
      ...(numbers.length > 0 ? [violation('number', numbers)] : []),
    ],
    language,
  );
}
