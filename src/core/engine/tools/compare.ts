import { isEntity } from '../../knowledge/outline.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { outside } from '../../language/phrases.ts';
import { capitalise, enumerate, fill, unique } from '../../language/text/text.ts';
import { quote, type Statement } from '../contract/contract.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { allowsVerdict } from '../decide/verdict.ts';
import { factNamed, factsOf, findExtreme, readExtreme, valueOf, type FactSource } from '../find/facts.ts';
import { makeQuery } from '../find/query.ts';
import { keyWords } from '../understand/question.ts';
import { describe } from './describe.ts';

const MAX_ENTITIES = 4;
const MAX_ROWS = 6;

/** "Is it cheaper than B?" compares B with what "it" is, and "compare your plans" all that are plans. */
function entitiesToCompare({ interpretation, memory, knowledge, question }: ToolRequest, isCued: boolean): Entity[] {
  const ofType = question.words.map(({ stem }) => knowledge.names.ofType(stem)).findLast(({ length }) => length > 1);
  const isNamed = interpretation.origin === 'named' && !interpretation.loose && !interpretation.ambiguous;
  const pointsBack = interpretation.origin === 'referred' && knowledge.language.cues.both.test(question.words);
  if (ofType && isCued && !isNamed && !pointsBack) return ofType;
  const parts = unique([
    ...interpretation.subjects,
    ...question.parts.map(({ subject }) => subject).filter(({ isItem }) => isItem),
  ]);
  if (parts.length > 1 && !parts.some(isEntity)) return parts;
  if (interpretation.subjects.length !== 1) return interpretation.subjects;
  const active = knowledge.subjectsOf(memory.active);
  const compared = knowledge.subjectsOf(memory.compared);
  if (interpretation.origin === 'named') return unique([...active.slice(0, 1), ...interpretation.subjects]);
  return interpretation.subjects.every((entity) => compared.includes(entity)) ? compared : interpretation.subjects;
}

/** `hasLead` is false if the question asked which is the most of something else, since the price would pass for that. */
function sideBySide(entities: Entity[], rows: FactSource[][], hasLead: boolean, { knowledge }: ToolRequest): Finding {
  const { templates } = knowledge.language.data;
  const keyOf = (row: FactSource[]): string => row[0]?.fact.key ?? '';
  const differs = (row: FactSource[]): boolean => unique(row.map(valueOf)).length > 1;
  const shown = rows.toSorted((a, b) => Number(differs(b)) - Number(differs(a))).slice(0, MAX_ROWS);
  const statements = shown.map((row): Statement => {
    const values = row.map((source) => `${source.entity.name} – ${valueOf(source)}`).join('; ');
    return { text: `${capitalise(keyOf(row))}: ${values}`, sources: row, derived: true, item: true };
  });

  // A sentence comes before the table: which is cheapest, or else that the first row's values are the same.
  const [first = []] = shown;
  const lowest = findExtreme(entities, { end: 'lowest', aspect: 'price', rest: [] }, knowledge);
  const names = enumerate(
    entities.map(({ name }) => name),
    templates.and,
  );
  const same = fill(templates.same, { entities: names, key: keyOf(first), value: first.map(valueOf)[0] ?? '' });
  const lead = lowest?.statement ?? (differs(first) ? [] : { text: same, sources: first, derived: true, fixed: true });
  const table = {
    head: ['', ...entities.map(({ name }) => name)],
    rows: shown.map((row) => [capitalise(keyOf(row)), ...row.map(valueOf)]),
  };
  return { stance: 'stated', subjects: entities, statements: [hasLead ? lead : [], statements].flat(), table };
}

/** Compares entities by the fact that was asked for, or else in a table of the facts that they share. */
export async function compare(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, interpretation, question } = request;
  const { language } = knowledge;
  const extreme = readExtreme(interpretation.topic, knowledge);
  const cues = language.cues.compare.find(interpretation.topic);
  const asked = extreme !== undefined || language.cues.compare.test(question.words);
  const eitherOr =
    question.words.some((word) => language.is('or', word)) && keyWords(interpretation.topic, language).length === 0;
  // "Which plan is cheapest?" means all the plans, whichever two were last spoken of.
  const namesType = interpretation.topic.some(
    ({ stem }) => knowledge.names.ofType(stem).length > interpretation.subjects.length,
  );
  if (extreme && namesType && interpretation.origin !== 'named' && !language.cues.both.test(interpretation.topic))
    return undefined;
  const entities = asked || eitherOr ? entitiesToCompare(request, !extreme) : [];
  if (entities.length < 2 || entities.length > MAX_ENTITIES) return undefined;

  // Pages have no facts to set side by side, so a question on one point is for search.
  const point = keyWords(outside(interpretation.topic, cues), language).filter(
    (word) => !question.parts.some(({ words }) => words.includes(word)),
  );
  if (!entities.every(isEntity) && point.length > 0) return undefined;

  await knowledge.load(entities.filter(isEntity).flatMap((entity) => knowledge.sourcesOf(entity)));
  const found = extreme && findExtreme(entities, extreme, knowledge);
  if (found) {
    const isFirst = found.winners.length === 1 && found.winners[0] === entities[0];
    const measure = makeQuery(extreme.rest, entities, knowledge).terms.filter(
      (term) => !extreme.aspect && factNamed(entities[0] as Entity, [term], knowledge),
    );
    const isPlain = allowsVerdict(
      request,
      (word) => !extreme.rest.includes(word) || measure.some(({ words }) => words.includes(word)),
    );
    const stance = !isPlain || found.compared.length < entities.length ? 'stated' : isFirst ? 'yes' : 'no';
    const others = found.compared.filter((source) => !found.statement.sources.includes(source));
    return { stance, subjects: entities, statements: [found.statement, ...others.map((source) => quote(source))] };
  }

  const { terms } = makeQuery(
    outside(extreme?.rest ?? interpretation.topic, extreme ? [] : cues),
    entities.filter(isEntity),
    knowledge,
  );
  const named = entities.flatMap((entity) => factNamed(entity, terms, knowledge) ?? []);
  if (named.length === entities.length)
    return { stance: 'stated', subjects: entities, statements: named.map((source) => quote(source)) };

  const facts = entities.map((entity) => factsOf(entity, knowledge));
  const rows = (facts[0] ?? [])
    .map(({ fact }) => facts.flatMap((own) => own.filter((source) => source.fact.key === fact.key)))
    .filter((row) => row.length === entities.length);
  if (rows.length > 0) return sideBySide(entities, rows, !extreme, request);
  const statements = (await Promise.all(entities.map((each) => describe(each, knowledge)))).flatMap((lines) =>
    lines.slice(0, 1),
  );
  return statements.length > 0 ? { stance: 'stated', subjects: entities, statements } : undefined;
}
