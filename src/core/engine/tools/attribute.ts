import type { Entity } from '../../knowledge/schema.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { MAX_STATEMENTS } from '../contract/contract.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/present.ts';
import { factVerdict, jointVerdict } from '../decide/verdict.ts';
import { factFor, factsOf, indexTermsOf, type FactSource } from '../find/facts.ts';
import { matchOf, type Term } from '../find/query.ts';
import { hasThingPronoun } from '../understand/subject.ts';

/** Only this many entities of the same type are read to learn which values a key takes, which bounds the work. */
const MAX_SIBLINGS = 50;

function factAskedAbout(entity: Entity, request: ToolRequest): FactSource | undefined {
  const { knowledge, search } = request;
  const { language, names } = knowledge;
  const keyTerms = search.query.terms.filter((term) => !term.light);
  const siblings = entity.type ? names.ofType(names.typeKey(entity.type)).slice(0, MAX_SIBLINGS) : [];
  const takes = ({ fact: { key } }: FactSource, term: Term): boolean =>
    siblings.some((sibling) =>
      factsOf(sibling, knowledge).some(
        (each) => each.fact.key === key && matchOf(term, indexTermsOf(each, knowledge)) === 1,
      ),
    );
  const isCost = ({ words, forms }: Term): boolean => language.cues.free.test(words) || forms.has(aspectTerm('price'));
  const facts = keyTerms.length > 0 ? factsOf(entity, knowledge) : [];
  return (
    facts.find((fact) => factVerdict(fact, request) !== 'stated') ??
    facts.find((fact) =>
      keyTerms.every(isCost)
        ? fact === factFor(entity, 'price', knowledge)
        : keyTerms.every((term) => takes(fact, term)),
    )
  );
}

/**
 * Answers a question that proposes a value: "is it free?" and "is it under $50?" get the price, and "is it a winter
 * tire?" gets the season, if "winter" is the season of some tire.
 */
export function attribute(request: ToolRequest): Finding | undefined {
  const { knowledge, interpretation, question } = request;
  const { subjects: entities } = interpretation;
  if (!question.polar || interpretation.loose || interpretation.ambiguous || entities.length > MAX_STATEMENTS)
    return undefined;
  if (interpretation.origin !== 'named' && !hasThingPronoun(interpretation, knowledge.language)) return undefined;
  const alone = (entity: Entity): ToolRequest => ({
    ...request,
    interpretation: { ...interpretation, subjects: [entity] },
  });
  const facts = entities.flatMap((entity) => factAskedAbout(entity, alone(entity)) ?? []);
  if (facts.length === 0 || facts.length < entities.length) return undefined;
  const stance = jointVerdict(facts.map((fact) => factVerdict(fact, alone(fact.entity))));
  return { stance, subjects: entities, statements: facts.map((fact) => withStrength(fact, fact.text, knowledge)) };
}
