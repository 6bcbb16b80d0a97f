import type { Fact } from '../../knowledge/sources.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect, LanguageData } from '../../language/locales/language-data.ts';
import { isDuration, isMoney, readQuantities } from '../../language/quantities.ts';
import { enumerate, fill } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';

type Form = keyof LanguageData['spoken'];

/** Recognises a plain "price: $89" or "time: 45 minutes", which have their own sentence templates. */
function aspectOf(key: string, values: string[], language: Language): 'price' | 'duration' | undefined {
  const [only, other] = readWords(key, language);
  const quantities = readQuantities(readWords(values.join(', '), language), language);
  const is = (aspect: Aspect): boolean =>
    !!only && !other && language.aspects[aspect].stems.slice(0, 2).includes(only.stem);
  if (is('price') && quantities.some(isMoney)) return 'price';
  return is('duration') && quantities.some(isDuration) ? 'duration' : undefined;
}

/**
 * Which sentence template fits a fact, such as `has` for "wifi: yes". A key is never made a verb or a predicate: it may
 * be a table's header ("Uses", "What it is for"), and the sentence would be one that the owner never wrote.
 */
export function formOf({ key, values }: Fact, language: Language): Form {
  const valueWords = readWords(values.join(', '), language);
  const flag = valueWords.length === 1 ? leadingVerdict(valueWords, language) : undefined;
  if (flag) return flag === 'yes' ? 'has' : 'lacks';
  return aspectOf(key, values, language) ?? (values.length > 1 ? 'values' : 'value');
}

export function factSentence(fact: Fact, entity: string, language: Language, form = formOf(fact, language)): string {
  const { spoken, templates } = language.data;
  const value = enumerate(fact.values, templates.and).replace(/\.$/, '');
  return fill(spoken[form], { entity, key: fact.key, value });
}
