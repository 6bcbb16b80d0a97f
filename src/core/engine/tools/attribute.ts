import type { Entity } from '../../knowledge/schema.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { MOST_AT_ONCE } from '../contract/statement.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/strength.ts';
import { factVerdict, jointVerdict } from '../decide/verdict.ts';
import { factFor, factsOf, heldBy, type FactSource } from '../find/facts.ts';
import { matchOf, type Term } from '../find/query.ts';
import { pointsAtThing } from '../understand/subject.ts';

/** The rest of a large catalogue would tell no more about which values a key takes. */
const MOST_SIBLINGS = 50;

function factTried(entity: Entity, request: ToolRequest): FactSource | undefined {
  const { knowledge, search } = request;
  const { language, names } = knowledge;
  const telling = search.query.terms.filter((term) => !term.light);
  const siblings = entity.type ? names.ofType(names.typeKey(entity.type)).slice(0, MOST_SIBLINGS) : [];
  const takes = ({ fact: { key } }: FactSource, term: Term): boolean =>
    siblings.some((sibling) =>
      factsOf(sibling, knowledge).some((each) => each.fact.key === key && matchOf(term, heldBy(each, knowledge)) === 1),
    );
  const isCost = ({ words, forms }: Term): boolean => language.cues.free.test(words) || forms.has(aspectTerm('price'));
  const facts = telling.length > 0 ? factsOf(entity, knowledge) : [];
  return (
    facts.find((fact) => factVerdict(fact, request) !== 'stated') ??
    facts.find((fact) =>
      telling.every(isCost) ? fact === factFor(entity, 'price', knowledge) : telling.every((term) => takes(fact, term)),
    )
  );
}

/**
 * Each entity's fact, where a question tries out a value: "is it free?" and "is it under $50?" ask for its price, and
 * "is it a winter tire?" for its season, if winter is the season of another tire.
 */
export function attribute(request: ToolRequest): Finding | undefined {
  const { knowledge, reading, question } = request;
  const { entities } = reading;
  if (!question.polar || reading.loose || reading.ambiguous || entities.length > MOST_AT_ONCE) return undefined;
  if (reading.origin !== 'named' && !pointsAtThing(reading, knowledge.language)) return undefined;
  const alone = (entity: Entity): ToolRequest => ({ ...request, reading: { ...reading, entities: [entity] } });
  const facts = entities.flatMap((entity) => factTried(entity, alone(entity)) ?? []);
  if (facts.length === 0 || facts.length < entities.length) return undefined;
  const stance = jointVerdict(facts.map((fact) => factVerdict(fact, alone(fact.entity))));
  return { stance, entities, statements: facts.map((fact) => withStrength(fact, fact.text, knowledge)) };
}
