import { CLEAR_SHARE } from '../../knowledge/names.ts';
import { readWords } from '../../language/words.ts';
import type { Hit } from '../retrieve/score.ts';
import type { Request } from '../tools/finding.ts';
import { asideWords } from '../understand/aside.ts';
import { asksInTheNegative, keyWords } from '../understand/question.ts';
import { factVerdict } from './fact-verdict.ts';
import { passageVerdict } from './passage-verdict.ts';
import type { Verdict } from './weighing.ts';

/** The question names an entity that the source is silent on, while the source speaks of another. */
function isOfAnotherEntity({ source }: Hit, text: string, { reading, knowledge }: Request): boolean {
  if (
    reading.origin !== 'named' ||
    reading.ambiguous ||
    source.entity?.id === (knowledge.settings.persona.subject ?? '')
  )
    return false;
  const others = reading.entities.filter((entity) => entity !== source.entity);
  if (others.length === 0) return false;
  const mentioned = knowledge.names
    .find(readWords(text, knowledge.language))
    .flatMap(({ entities, share }) => (share >= CLEAR_SHARE ? entities : []));
  return (source.entity !== undefined || mentioned.length > 0) && others.some((entity) => !mentioned.includes(entity));
}

/** Yes or no, only where the source settles the very thing that was asked. In doubt, the facts are just stated. */
export function verdict(hit: Hit, text: string, request: Request): Verdict {
  const { question, query, reading, knowledge } = request;
  const { language } = knowledge;
  if (!question.polar || isOfAnotherEntity(hit, text, request)) return 'stated';
  const main = query.terms.filter((term) => !term.aside);
  const asides = asideWords(reading.topic, language);
  const beside = reading.topic.filter((word) => !asides.has(word));
  // "If I need to cancel, can I?" has its matter in its aside.
  const asked = main.length < query.terms.length || keyWords(beside, language).length > 0 ? beside : reading.topic;
  if (asksInTheNegative(asked, language)) return 'stated';

  const telling = main.filter((term) => !term.light);
  const focus = telling.length > 0 ? telling : main;
  const weighing = { request, hit, asked, focus };
  return hit.source.fact ? factVerdict(weighing) : passageVerdict(weighing, text);
}
