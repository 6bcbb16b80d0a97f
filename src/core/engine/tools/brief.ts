import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { outside } from '../../language/phrases.ts';
import { splitSentences } from '../../language/sentences.ts';
import { capitalise, shorten } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import { quote, type Statement } from '../contract/statement.ts';
import { quoteExcerpt, widen } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { factsOf, valueOf } from '../find/facts.ts';
import { asksForAspect, keyWords } from '../understand/question.ts';

const MAX_FACTS = 3;
const LONGEST_LINE = 280;
const OPENING_SIZE = { usual: LONGEST_LINE, most: 2 * LONGEST_LINE };

function opening(source: Source, knowledge: Knowledge): Statement {
  if (source.fact) return quote(source);
  const shown = widen(segmentsOf(source, knowledge.language), [0], OPENING_SIZE);
  return quoteExcerpt(source, { shown, marked: shown.slice(0, 2) }, [], knowledge);
}

/** An entity in a few lines: a passage that describes it, if there is one, and its first facts. */
export function describe(entity: Entity, knowledge: Knowledge, skip: readonly string[] = []): Statement[] {
  const isNew = ({ id }: Source): boolean => !skip.includes(id);
  const passages = knowledge.sourcesOf(entity).filter((source) => !source.fact && isNew(source));
  const facts = factsOf(entity, knowledge).filter(isNew).slice(0, MAX_FACTS);
  // A passage under a question answers that question, and seldom describes.
  const descriptions = passages.filter(({ role, title }) => role === 'passage' && !title?.includes('?'));
  const described =
    descriptions.find(({ text }) =>
      splitSentences(text, knowledge.language).some((sentence) => sentence.startsWith(`${entity.name} `)),
    ) ?? descriptions[0];
  const lead = described ?? (facts.length === 0 ? passages[0] : facts.shift());
  const lines = facts.map((source) => {
    const text = shorten(`${capitalise(source.fact.key)}: ${valueOf(source)}`, LONGEST_LINE / MAX_FACTS);
    return { ...quote(source, text), item: true };
  });
  return lead ? [opening(lead, knowledge), ...lines] : [];
}

/** "Tell me about A", "do you do A?", "tell me more". */
export function brief({ knowledge, question, interpretation, memory }: ToolRequest): Finding | undefined {
  const { language, names } = knowledge;
  const [entity, ...others] = interpretation.entities;
  if (!entity || interpretation.ambiguous) return undefined;
  const more = language.cues.more.test(question.words);
  const rest = outside(interpretation.topic, [
    ...language.cues.brief.find(interpretation.topic),
    ...language.cues.more.find(interpretation.topic),
  ]);
  const type = entity.type && names.typeKey(entity.type);
  const left = keyWords(rest, language).filter(({ stem }) => stem !== type && !language.isOffering(stem));
  // A word such as "include" normally just asks whether a thing is offered, but here it may be the key of a fact.
  const isKey = ({ stem, stop }: Word): boolean =>
    !stop && factsOf(entity, knowledge).some(({ fact }) => readWords(fact.key, language)[0]?.stem === stem);
  const asksAspect = asksForAspect(rest, language) || rest.some(isKey);
  const onlyOffering =
    !language.cues.person.test(rest) &&
    rest.every(({ stop, stem }) => stop || stem === type || language.isOffering(stem));
  const described = more || language.cues.brief.test(question.words);
  if (!more && (left.length > 0 || asksAspect || !(described || onlyOffering))) return undefined;
  if (interpretation.origin !== 'named' && !described) return undefined;

  const alreadyShown = more ? memory.turns.flatMap((turn) => turn.sources) : [];
  const lines = describe(entity, knowledge, alreadyShown);
  const statements =
    others.length === 0 ? lines : interpretation.entities.flatMap((each) => describe(each, knowledge).slice(0, 1));
  return statements.length > 0 ? { stance: 'stated', entities: interpretation.entities, statements } : undefined;
}

/** "Who is this?": the persona's own entity, else the site's first passage. */
export function profile({ knowledge, question, interpretation }: ToolRequest): Finding | undefined {
  const { language, settings } = knowledge;
  const onlyFraming = interpretation.topic.every((word) => word.stop) && language.cues.brief.test(question.words);
  const asked =
    language.cues.profile.test(question.words) ||
    language.cues.offerings.test(question.words) ||
    (onlyFraming && !interpretation.topic.some((word) => language.is('pronouns', word)));
  if (!asked || interpretation.origin === 'named') return undefined;
  const persona = knowledge.entity(settings.persona.subject);
  if (persona) return { stance: 'stated', entities: [], statements: describe(persona, knowledge) };
  const source = knowledge.sourcesOf().find(({ title }) => !title?.includes('?'));
  return source && { stance: 'stated', entities: [], statements: [opening(source, knowledge)] };
}
