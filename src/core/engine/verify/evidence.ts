import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Language } from '../../language/language.ts';
import { splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/contract.ts';
import { outlineOf } from '../decide/present.ts';
import { readTokens, withoutEntities, type Token, type TokenizedClause } from './tokens.ts';

/** What can support one clause of a draft: a sentence of a passage, or a fact. */
export interface EvidenceUnit {
  text: string;
  sources: Source[];
  owner?: Entity;
  clauses: TokenizedClause[];
  tokens: Token[];
  /** Tokens that the unit implies without stating them: its heading, its strength, and what its pronouns refer to. */
  context: Token[];
  /** The words of the headings above it. Headings that are questions claim nothing, and are left out. */
  headings: Word[][];
  /** Its number among the segments of an excerpt's source. */
  segment?: number;
  /** On a fact: the tokens of its key. The other tokens are its value. */
  key?: Token[];
}

export interface Evidence {
  units: EvidenceUnit[];
  /** The owners of the sources, and the entities that their facts point at. */
  entities: Entity[];
}

/**
 * Copies the subject into clauses that have none: "Tipping is not required, but common" says that tipping is common.
 */
function inheritSubject(clauses: TokenizedClause[], language: Language): TokenizedClause[] {
  const subjectOf = ({ words, tokens }: TokenizedClause): Token[] => {
    const verb = words.findIndex((word) => language.is('auxiliaries', word));
    return tokens.filter(({ word }) => words.indexOf(word) < verb);
  };
  const subject = clauses[0] ? subjectOf(clauses[0]) : [];
  return clauses.map((clause, at) => {
    if (at === 0 || subjectOf(clause).length > 0) return clause;
    const inherited = subject.map((token) => ({ ...token, negated: clause.negated, denied: false, inherited: true }));
    return { ...clause, tokens: [...inherited, ...clause.tokens] };
  });
}

/** What an entity's type and name say of it: a "Khaki cargo short" is khaki. */
function typeTokensOf(entity: Entity | undefined, knowledge: Knowledge): Token[] {
  const tokens = readTokens([entity?.type, entity?.name].join(', '), [], knowledge).flatMap((clause) => clause.tokens);
  return tokens.filter(
    ({ kind, word, negated }) => kind === 'word' && !negated && !forDrafts(knowledge.language).is('absolutes', word),
  );
}

function factUnit(source: Source, entities: Entity[], knowledge: Knowledge): EvidenceUnit {
  const { language } = knowledge;
  const { key = '', values = [] } = source.fact ?? {};
  const read = (text: string): TokenizedClause[] => readTokens(text, entities, knowledge);
  const flag = values.length === 1 ? leadingVerdict(readWords(values[0] ?? '', language), language) : undefined;
  const valueClauses = readTokens(values.join(', '), entities, knowledge, { isValue: true });
  // "Parking: no" denies its key.
  const denied = flag === 'no' || (valueClauses.length > 0 && valueClauses.every(({ negated }) => negated));
  const keyClauses = read(key).map((clause) => ({
    ...clause,
    negated: clause.negated !== denied,
    tokens: clause.tokens.map((token) => ({ ...token, negated: token.negated !== denied, denied })),
  }));
  const clauses = [...keyClauses, ...valueClauses];
  const tokens = clauses.flatMap((clause) => clause.tokens);
  const context = [
    ...read(source.strength ?? '').flatMap((clause) => clause.tokens),
    ...typeTokensOf(source.entity, knowledge),
  ];
  return {
    text: source.text,
    sources: [source],
    owner: source.entity,
    clauses,
    tokens,
    context,
    headings: [],
    key: keyClauses.flatMap((clause) => clause.tokens),
  };
}

interface Sentence {
  text: string;
  /** The line that introduces a list item: "You may not:". */
  lead?: string;
  /** The subheadings above it, and what else introduces it. */
  above: string[];
  segment?: number;
}

function sentencesOf({ text, sources: [source], excerpt }: Statement, knowledge: Knowledge): Sentence[] {
  const { language } = knowledge;
  if (!source || !excerpt) return splitSentences(text, language).map((sentence) => ({ text: sentence, above: [] }));
  const segments = segmentsOf(source, language);
  const outline = excerpt.shown.includes(segments.length - 1) ? outlineOf(source, knowledge) : [];
  const sentences = excerpt.shown.map((segment): Sentence => {
    const { text: own = '', context = [] } = segments[segment] ?? {};
    const above = context.flatMap((number) => segments[number]?.text ?? []);
    const lead = /[:：]$/.test(above.at(-1) ?? '') ? above.pop() : undefined;
    return { text: own, lead, above, segment };
  });
  return [...sentences, ...outline.map(({ text }) => ({ text, above: [] }))];
}

function passageUnits(statement: Statement, entities: Entity[], knowledge: Knowledge): EvidenceUnit[] {
  const { sources, derived } = statement;
  const { language } = knowledge;
  const read = (sentence: string): TokenizedClause[] =>
    inheritSubject(readTokens(sentence, entities, knowledge), language);
  const [source] = sources;
  const owners = unique(sources.map(({ entity }) => entity));
  const title = derived ? '' : (source?.title ?? '');
  const heading = [...read(title), ...read(source?.strength ?? '')].flatMap(({ tokens }) => tokens);
  const asksWhether = language.is('auxiliaries', readWords(title, language)[0]);
  // The title "Is breakfast free?" claims nothing, so names, numbers and absolutes such as "free" are not taken from
  // it.
  const topic = heading.filter(
    ({ kind, word }) => !asksWhether || (kind === 'word' && !word.name && !forDrafts(language).is('absolutes', word)),
  );

  const kind = owners.length === 1 ? typeTokensOf(owners[0], knowledge) : [];

  const units: EvidenceUnit[] = [];
  for (const { text: sentence, lead, above, segment } of sentencesOf(statement, knowledge)) {
    const words = readWords(sentence, language);
    const clauses = read(lead ? `${lead} ${sentence}` : sentence);
    const stated = clauses.flatMap(({ tokens }) => tokens);
    // Under "Is there parking?", the answer "Yes." or "There is not." asserts or denies the title's tokens.
    const bare = withoutEntities(stated).length === 0 && clauses[0] ? (clauses[0].negated ? 'no' : 'yes') : undefined;
    const verdict =
      asksWhether && source?.text.startsWith(sentence) ? (leadingVerdict(words, language) ?? bare) : undefined;
    const fromTitle = verdict
      ? heading.map((token) => ({ ...token, negated: token.negated !== (verdict === 'no'), chunk: -1 }))
      : [];
    const previous = units.at(-1);
    const refersBack = words
      .slice(0, 3)
      .some((word) => language.is('pronouns', word) || language.is('clauseBreaks', word));
    const earlier =
      previous && (refersBack || previous.clauses.length === 0) ? [...previous.context, ...previous.tokens] : [];
    const implied = [...earlier, ...above.flatMap(read).flatMap(({ tokens }) => tokens)];
    const context = [...topic, ...kind, ...implied.filter(({ kind, negated }) => kind !== 'number' && !negated)];
    const own = fromTitle.filter(({ key }) => !stated.some((token) => token.key === key));
    units.push({
      text: sentence,
      sources,
      owner: owners.length === 1 ? owners[0] : undefined,
      clauses,
      tokens: [...stated, ...own],
      context,
      headings: [...title.split(PATH_SEPARATOR), ...above]
        .filter((each) => !/[?？]$/.test(each))
        .map((each) => readWords(each, language)),
      segment,
    });
  }
  return units;
}

/** Guesses the units of bare numbers: that of the next number ("30 to 45 minutes"), or the only one named nearby. */
function inferUnitsOfMeasure({ tokens, clauses, context }: EvidenceUnit, language: Language): void {
  const words = [...clauses.flatMap((clause) => clause.words), ...context.map(({ word }) => word)];
  const named = unique(words.flatMap(({ norm }) => language.units.get(norm) ?? []));
  tokens.forEach((token, at) => {
    const next = tokens.slice(at).find(({ quantity }) => quantity?.unit)?.quantity?.unit;
    if (token.quantity) token.units = [...(next ? [next] : []), ...(named.length === 1 ? named : [])];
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
  for (const unit of units) inferUnitsOfMeasure(unit, knowledge.language);
  return { units, entities };
}
