import { isMoney, readQuantities } from '../../language/quantities.ts';
import { fill, unique } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { quote } from '../contract/statement.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { factFor, valueOf } from '../find/facts.ts';

/** "What is the total for A and B?": each price, and their sum if each is a plain amount in one currency. */
export function total({ knowledge, question, interpretation }: ToolRequest): Finding | undefined {
  const { language } = knowledge;
  const { subjects: entities } = interpretation;
  const prices = entities.flatMap((entity) => factFor(entity, 'price', knowledge) ?? []);
  const isAsked = language.cues.total.test(question.words) && !interpretation.ambiguous;
  if (!isAsked || entities.length < 2 || prices.length < entities.length) return undefined;

  // "$15 per wheel" cannot be added without knowing how many, nor "2 oil changes".
  const amounts = prices.flatMap((source) => {
    const words = readWords(valueOf(source), language);
    return readQuantities(words, language).filter((each) => isMoney(each) && each.to - each.from === words.length);
  });
  const adds =
    amounts.length === prices.length &&
    unique(amounts.map(({ unit }) => unit)).length === 1 &&
    readQuantities(interpretation.topic, language).length === 0;
  const cents = amounts.reduce((sum, { value }) => sum + Math.round(value * 100), 0);
  const sum = (cents / 100).toLocaleString(language.code, { minimumFractionDigits: cents % 100 === 0 ? 0 : 2 });
  const value = prices.map(valueOf)[0]?.replace(/\d(?:[\d., ]*\d)?/, sum) ?? sum;
  const lead = { text: fill(language.data.templates.total, { value }), sources: prices, derived: true, fixed: true };
  const lines = prices.map((source) => ({ ...quote(source, `${source.entity.name}: ${valueOf(source)}`), item: true }));
  return { stance: 'stated', subjects: entities, statements: adds ? [lead, ...lines] : lines };
}
