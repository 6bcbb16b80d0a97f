import { readClauses } from '../../language/clauses.ts';
import { costsOf } from '../../language/cost.ts';
import { matchOf, type Term } from '../retrieve/query.ts';
import { score, type Hit } from '../retrieve/score.ts';
import { pointsAtThing } from '../understand/subject.ts';
import { factFor, factsOf, heldBy, type FactSource } from './facts.ts';
import type { Request } from './finding.ts';

/** The rest of a large catalogue would tell no more about which values a key takes. */
const MOST_SIBLINGS = 50;

/**
 * The entity's fact, where a question tries out a value that it does not have: "is it free?" asks for its price, and
 * "is it a winter tire?" for its season, if winter is the season of another tire.
 */
export function attributeAsked({ knowledge, reading, query, hits }: Request): Hit | undefined {
  const { language, names } = knowledge;
  const [entity, other] = reading.entities;
  const telling = query.terms.filter((term) => !term.light);
  if (!entity || other || telling.length === 0 || reading.loose) return undefined;
  if (reading.origin !== 'named' && !pointsAtThing(reading, language)) return undefined;

  const siblings = entity.type ? names.ofType(names.typeKey(entity.type)).slice(0, MOST_SIBLINGS) : [];
  const takes = ({ fact: { key } }: FactSource, term: Term): boolean =>
    siblings.some((sibling) =>
      factsOf(sibling, knowledge).some((each) => each.fact.key === key && matchOf(term, heldBy(each, knowledge)) === 1),
    );
  const asksCost = telling.length === 1 && costsOf(readClauses(telling[0]?.words ?? [], language), language).length > 0;
  const source = asksCost
    ? factFor(entity, 'price', knowledge)
    : factsOf(entity, knowledge).find((fact) => telling.every((term) => takes(fact, term)));
  return source && (hits.find((hit) => hit.source === source) ?? score(source, query.terms, 0, undefined, knowledge));
}
