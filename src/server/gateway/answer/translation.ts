import type { Reason } from '../../../core/engine/types/answer.ts';
import { checkForm } from '../../../core/engine/verify/form.ts';
import { explain, fault } from '../../../core/engine/verify/violation.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Source } from '../../../core/knowledge/sources.ts';
import { forDrafts } from '../../../core/language/draft-language.ts';
import type { Language } from '../../../core/language/language.ts';
import { readQuantities, sameQuantity } from '../../../core/language/quantities.ts';
import { readWords, type Word } from '../../../core/language/words.ts';

/** The checks of form that do not depend on the sentence's language. */
const ANY_LANGUAGE = ['reasoning', 'markup', 'link', 'forbidden'];

/** A source's text, prefixed with the entity name and title that give it context. */
export function fullText({ title, entity, fact, text }: Source): string {
  return [fact ? undefined : entity?.name, title, text].filter(Boolean).join(': ');
}

/** Checks a sentence written in another language than its sources. Only names, numbers and form can be checked. */
export function checkTranslation(
  text: string,
  replyLanguage: Language,
  sources: Source[],
  knowledge: Knowledge,
): Reason[] {
  const { language, names, settings } = knowledge;
  const source = sources.map(fullText).join('\n');
  const sourceWords = readWords(source, language);
  const words = readWords(text, replyLanguage);
  const siteLanguageWords = readWords(text, language);

  const known = new Set([...sourceWords, ...readWords(settings.name, language)].map(({ norm }) => norm));
  // Capitals do not mark names at a sentence's start or in German, so the package's entity names are looked up too.
  const ofEntities = names
    .find(siteLanguageWords)
    .flatMap(({ from, to }) => siteLanguageWords.slice(from, to))
    .filter((word) => !word.stop && /^\p{Lu}/u.test(word.text));
  const unknownNames = [...words.filter(({ name }) => name), ...ofEntities].filter(({ norm }) => !known.has(norm));

  const sourceQuantities = readQuantities(sourceWords, language);
  const quantities = readQuantities(words, replyLanguage);
  const sourceTerms = new Set(sourceWords.map(({ norm }) => norm));
  const isWrong = (word: Word, at: number): boolean => {
    const quantity = quantities.find(({ from, to }) => from <= at && at < to);
    if (!quantity) return /\p{Nd}/u.test(word.norm) && !sourceTerms.has(word.norm);
    // In many languages "one" is also the article.
    const isArticle = quantity.value === 1 && !quantity.unit && !/\d/.test(word.norm);
    return !isArticle && !sourceQuantities.some((each) => sameQuantity(quantity, each));
  };
  const numbers = words.filter(isWrong);

  const form = checkForm({
    text,
    words: siteLanguageWords,
    earlier: [],
    source,
    sourceWords,
    urls: sources.map(({ url }) => url),
    knowledge,
  });
  return explain([
    ...form.filter(({ code }) => ANY_LANGUAGE.includes(code)),
    ...(forDrafts(replyLanguage).cues.reasoning.test(words) ? [fault('reasoning')] : []),
    ...(unknownNames.length > 0 ? [fault('name', unknownNames)] : []),
    ...(numbers.length > 0 ? [fault('number', numbers)] : []),
  ]);
}
