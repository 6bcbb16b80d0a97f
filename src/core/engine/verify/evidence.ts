import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/statement.ts';
import { readMarks, telling, type Mark, type MarkedClause } from './marks.ts';

/** What one clause of a draft may rest on: a sentence of a passage, or a fact. */
export interface Unit {
  text: string;
  sources: Source[];
  owner?: Entity;
  clauses: MarkedClause[];
  marks: Mark[];
  /** What the unit takes for granted: its heading, its strength, and what its pronouns point back at. */
  context: Mark[];
  /** The words of the headings above it, but for questions, which claim nothing. */
  headings: Word[][];
  /** Its number among the segments of an excerpt's source. */
  segment?: number;
  /** On a fact: which of the marks are its key. The others are its value. */
  key?: Mark[];
}

export interface Evidence {
  units: Unit[];
  /** The owners of the sources, and the entities that their facts point at. */
  entities: Entity[];
}

/** "Tipping is not required, but common" says of tipping that it is common. */
function lendSubject(clauses: MarkedClause[], language: Language): MarkedClause[] {
  const subjectOf = ({ words, marks }: MarkedClause): Mark[] => {
    const verb = words.findIndex((word) => language.is('auxiliaries', word));
    return marks.filter(({ word }) => words.indexOf(word) < verb);
  };
  const subject = clauses[0] ? subjectOf(clauses[0]) : [];
  return clauses.map((clause, at) => {
    if (at === 0 || subjectOf(clause).length > 0) return clause;
    const borrowed = subject.map((mark) => ({ ...mark, negated: clause.negated, borrowed: true }));
    return { ...clause, marks: [...borrowed, ...clause.marks] };
  });
}

/** What an entity's type and name say of it: a "Khaki cargo short" is khaki. */
function kindOf(entity: Entity | undefined, knowledge: Knowledge): Mark[] {
  const marks = readMarks([entity?.type, entity?.name].join(', '), [], knowledge).flatMap((clause) => clause.marks);
  return marks.filter(
    ({ kind, word, negated }) => kind === 'word' && !negated && !knowledge.language.is('absolutes', word),
  );
}

function factUnit(source: Source, entities: Entity[], knowledge: Knowledge): Unit {
  const { language } = knowledge;
  const { key = '', values = [] } = source.fact ?? {};
  const read = (text: string): MarkedClause[] => readMarks(text, entities, knowledge);
  const flag = values.length === 1 ? leadingVerdict(readWords(values[0] ?? '', language), language) : undefined;
  const valueClauses = readMarks(values.join(', '), entities, knowledge, { isValue: true });
  const denied = flag === 'no' || (valueClauses.length > 0 && valueClauses.every(({ negated }) => negated));
  const keyClauses = read(key).map((clause) => ({
    ...clause,
    negated: clause.negated !== denied,
    marks: clause.marks.map((mark) => ({ ...mark, negated: mark.negated !== denied })),
  }));
  const clauses = [...keyClauses, ...valueClauses];
  const marks = clauses.flatMap((clause) => clause.marks);
  const context = [
    ...read(source.strength ?? '').flatMap((clause) => clause.marks),
    ...kindOf(source.entity, knowledge),
  ];
  return {
    text: source.text,
    sources: [source],
    owner: source.entity,
    clauses,
    marks,
    context,
    headings: [],
    key: keyClauses.flatMap((clause) => clause.marks),
  };
}

interface Sentence {
  text: string;
  /** What it completes: "You may not:" before each item of a list. */
  lead?: string;
  /** The subheadings above it, and what else introduces it. */
  above: string[];
  segment?: number;
}

function sentencesOf({ text, sources: [source], excerpt }: Statement, language: Language): Sentence[] {
  if (!source || !excerpt) return splitSentences(text, language).map((sentence) => ({ text: sentence, above: [] }));
  const segments = segmentsOf(source, language);
  return excerpt.shown.map((segment) => {
    const { text: own = '', context = [] } = segments[segment] ?? {};
    const above = context.flatMap((number) => segments[number]?.text ?? []);
    const lead = /[:：]$/.test(above.at(-1) ?? '') ? above.pop() : undefined;
    return { text: own, lead, above, segment };
  });
}

function passageUnits(statement: Statement, entities: Entity[], knowledge: Knowledge): Unit[] {
  const { sources, derived } = statement;
  const { language } = knowledge;
  const read = (sentence: string): MarkedClause[] => lendSubject(readMarks(sentence, entities, knowledge), language);
  const [source] = sources;
  const owners = unique(sources.map(({ entity }) => entity));
  const title = derived ? '' : (source?.title ?? '');
  const heading = [...read(title), ...read(source?.strength ?? '')].flatMap(({ marks }) => marks);
  const asksWhether = language.is('auxiliaries', readWords(title, language)[0]);
  // A question in a title claims nothing. What it dwells on needs the text's own word: "Is breakfast free?"
  const topic = heading.filter(
    ({ kind, word }) => !asksWhether || (kind === 'word' && !word.name && !language.is('absolutes', word)),
  );

  const kind = owners.length === 1 ? kindOf(owners[0], knowledge) : [];

  const units: Unit[] = [];
  for (const { text: sentence, lead, above, segment } of sentencesOf(statement, language)) {
    const words = readWords(sentence, language);
    const clauses = read(lead ? `${lead} ${sentence}` : sentence);
    const said = clauses.flatMap(({ marks }) => marks);
    // "Yes." and "It is not." make the title's question a statement.
    const bare = telling(said).length === 0 && clauses[0] ? (clauses[0].negated ? 'no' : 'yes') : undefined;
    const verdict =
      asksWhether && source?.text.startsWith(sentence) ? (leadingVerdict(words, language) ?? bare) : undefined;
    const settled = verdict
      ? heading.map((mark) => ({ ...mark, negated: mark.negated !== (verdict === 'no'), piece: -1 }))
      : [];
    const previous = units.at(-1);
    const leansBack = words
      .slice(0, 3)
      .some((word) => language.is('pronouns', word) || language.is('clauseBreaks', word));
    const earlier =
      previous && (leansBack || previous.clauses.length === 0) ? [...previous.context, ...previous.marks] : [];
    const granted = [...earlier, ...above.flatMap(read).flatMap(({ marks }) => marks)];
    const context = [...topic, ...kind, ...granted.filter(({ kind, negated }) => kind !== 'number' && !negated)];
    const own = settled.filter(({ key }) => !said.some((mark) => mark.key === key));
    units.push({
      text: sentence,
      sources,
      owner: owners.length === 1 ? owners[0] : undefined,
      clauses,
      marks: [...said, ...own],
      context,
      headings: [...title.split(PATH_SEPARATOR), ...above]
        .filter((each) => !/[?？]$/.test(each))
        .map((each) => readWords(each, language)),
      segment,
    });
  }
  return units;
}

/** A bare number may be in the unit of the next number, or in the one unit that its sentence or heading names. */
function lendUnits({ marks, clauses, context }: Unit, language: Language): void {
  const words = [...clauses.flatMap((clause) => clause.words), ...context.map(({ word }) => word)];
  const named = unique(words.flatMap(({ norm }) => language.units.get(norm) ?? []));
  marks.forEach((mark, at) => {
    const next = marks.slice(at).find(({ quantity }) => quantity?.unit)?.quantity?.unit;
    if (mark.quantity) mark.units = [...(next ? [next] : []), ...(named.length === 1 ? named : [])];
  });
}

export function readEvidence(statements: readonly Statement[], knowledge: Knowledge): Evidence {
  const sources = statements.flatMap((statement) => statement.sources);
  const owners = sources.flatMap(({ entity }) => entity ?? []);
  const objects = owners.flatMap((owner) =>
    knowledge.graph.edges(owner).filter(({ source }) => sources.includes(source)),
  );
  const entities = unique([...owners, ...objects.map(({ object }) => object)]);
  const units = statements.flatMap((statement) => {
    const [source] = statement.sources;
    return source?.fact && !statement.derived
      ? factUnit(source, entities, knowledge)
      : passageUnits(statement, entities, knowledge);
  });
  for (const unit of units) lendUnits(unit, knowledge.language);
  return { units, entities };
}
