import { leadingVerdict, readClauses } from '../../language/clauses.ts';
import { comparable, readQuantities, sameQuantity } from '../../language/quantities.ts';
import { contentStems, readWords } from '../../language/words.ts';
import { coverage, matchOf, type Term } from '../retrieve/query.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { readBound, withinBound, type FactSource } from '../tools/facts.ts';
import { costsOf } from '../../language/cost.ts';
import { stemsOf, verdictOf, type Verdict, type Weighing } from './weighing.ts';

export function factVerdict({ hit, focus, asked: question, request: { knowledge, reading } }: Weighing): Verdict {
  const { language } = knowledge;
  const source = hit.source as FactSource;
  const { key, values } = source.fact;
  const keyStems = stemsOf(readWords(key, language), language);
  const valueWords = values.map((value) => readWords(value, language));
  const [only = []] = valueWords;
  const beyondKey = focus.filter((term) => !term.aspect && matchOf(term, keyStems) < TUNING.synonym);

  const flag = leadingVerdict(only, language);
  if (flag && valueWords.length === 1) return beyondKey.length === 0 ? flag : 'stated';

  const { bound } = readBound(reading.topic, knowledge);
  const within = bound && withinBound(source, bound, knowledge);
  if (within !== undefined) return verdictOf(within);
  const [asked] = readQuantities(reading.topic, language);
  const given = valueWords.flatMap((words) => readQuantities(words, language));
  if (asked?.unit && given.length === 1 && given.every((each) => comparable(each).unit === comparable(asked).unit)) {
    return verdictOf(given.some((each) => sameQuantity(asked, each)));
  }

  const [cost] = costsOf(readClauses(question, language), language);
  const costs = costsOf(readClauses(valueWords.flat(), language), language);
  if (cost && costs.length === 1 && focus.length === 1) return verdictOf(cost === costs[0]);

  // With one value only, its rival is ruled out: a shared bathroom is not a private one.
  const [value, ...more] = contentStems(valueWords.flat());
  const isRival = ({ words }: Term): boolean => words.some(({ stem }) => language.contrast(stem, value ?? ''));
  if (more.length === 0 && beyondKey.length > 0 && beyondKey.every(isRival)) return 'no';

  const listed = (term: Term): boolean =>
    valueWords.some((words) => matchOf(term, stemsOf(words, language)) >= TUNING.synonym);
  const clauses = valueWords.flatMap((words) => readClauses(words, language));
  if (!beyondKey.every(listed)) return 'stated';
  const matching = clauses.filter(
    ({ words }) => beyondKey.length === 0 || coverage(beyondKey, stemsOf(words, language)) > 0,
  );
  const isAsked = beyondKey.length > 0 || coverage(focus, keyStems) > 0;
  return isAsked && matching.every(({ negated }) => !negated) ? 'yes' : 'stated';
}
