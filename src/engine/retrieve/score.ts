import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import type { Word } from '../../language/words.ts';
import { coverage, isTheme, matchOf, unheardShare, type Term } from './query.ts';
import { TUNING } from './tuning.ts';

export interface Hit {
  source: Source;
  /** What orders the hits. */
  score: number;
  /** How far it is above the least that counts as found; negative below it. */
  margin: number;
  /** The share of the question's weight that the source holds. */
  cover: number;
  /** The share of its closest view that the question asks for. */
  precision: number;
  /** With the encoder: how close the source is, and each of its sentences. */
  cosine?: number;
  sentenceCosines?: number[];
}

const MANY_PHRASINGS = 4;
/** A source with this many words has room to answer more than its key words. */
const FULL = 16;

const isPhrased = ({ phrasings = [] }: Source): boolean => phrasings.length >= MANY_PHRASINGS;

/** The mean of the closest view's cosine and the whole's. Many phrasings stand for the whole better than a text does. */
export function closeness([whole = 0, ...views]: number[], source: Source): number {
  const overall = isPhrased(source) ? views.reduce((sum, each) => sum + each, 0) / views.length : whole;
  return (overall + Math.max(...views, views.length > 0 ? -1 : whole)) / 2;
}

/** The share of a view that the question asks for: "parking" fits "Parking?" better than "Bike parking fees?". */
function precisionOf(view: ReadonlySet<string>, terms: Term[], { index, language }: Knowledge): number {
  let [asked, total] = [0, 0];
  for (const stem of view) {
    const weight = index.idf(stem) * (language.isLight(stem) ? TUNING.lightWord : 1);
    total += weight;
    asked += weight * Math.max(0, ...terms.map((term) => term.forms.get(stem) ?? 0));
  }
  return total && asked / total;
}

/** The question turns on a name that the package never mentions. */
function asksOfStranger(terms: Term[], held: ReadonlySet<string>, { names, index, language }: Knowledge): boolean {
  // A list of others of its kind, or its rival, says something of it.
  const hasPeers = (stem: string): boolean =>
    [...held].some((other) => language.contrast(stem, other)) ||
    [...held].filter((other) => language.kinds(other).some((kind) => language.kinds(stem).includes(kind))).length > 1;
  const isStranger = ({ name, stem }: Word): boolean => name && !index.has(stem) && !names.has(stem) && !hasPeers(stem);
  return terms.some(
    (term) => !term.aspect && !term.aside && matchOf(term, held) < TUNING.synonym && term.words.some(isStranger),
  );
}

/** Prose that is on the matter may still lack the very thing: the figure, or the name that was asked about. */
function lacksThePoint(terms: Term[], held: ReadonlySet<string>, knowledge: Knowledge): boolean {
  const { language } = knowledge;
  const lacksFigure = terms.some((term) => {
    const { aspect } = term;
    if (aspect === 'count') return ![...held].some((stem) => /^\d/.test(stem) || language.numbers.has(stem));
    if (aspect === 'price' || aspect === 'contact')
      return !held.has(aspectTerm(aspect)) && (aspect === 'contact' || matchOf(term, held) === 0);
    return false;
  });
  return lacksFigure || asksOfStranger(terms, held, knowledge);
}

/** A source is like a question on the site's theme, or about a stranger, whatever it answers. */
function misleads(terms: Term[], held: ReadonlySet<string>, knowledge: Knowledge): boolean {
  const sharesTheme = terms.some((term) => matchOf(term, held) > 0 && isTheme(term.words[0]?.stem ?? '', knowledge));
  return sharesTheme || asksOfStranger(terms, held, knowledge);
}

/** How far the words that a question shares with another one show that they are the same, from 0 to 1. */
function trustIn(terms: Term[], held: ReadonlySet<string>, precision: number, knowledge: Knowledge): number {
  const telling = terms.filter((term) => !term.light);
  // Slight words alone find only a source that asks nothing more: "how does it work?".
  if (telling.length === 0) return Number(precision >= TUNING.vaguePrecision);
  if (coverage(telling, held) === 0 && misleads(terms, held, knowledge)) return 0;
  // "How much is a filling?" has much of "How much is a cleaning?", but each has a word that the other lacks.
  return Math.max(0, 1 - TUNING.unheardWords * unheardShare(terms) * (1 - precision));
}

/** Much of the question is in words that no source has, and the encoder does not vouch for the hit. */
export function turnsOnUnheard(terms: readonly Term[], { cosine = 0 }: Hit): boolean {
  return unheardShare(terms) >= TUNING.unheardPoint && cosine < TUNING.sameInOtherWords;
}

/** How much higher the bar for being found is among so many passages. */
export function crowding(passages: number, terms: Term[], isEncoded: boolean): number {
  const raised = Math.min(TUNING.mostCrowding, TUNING.perCrowding * Math.log(Math.max(1, passages / TUNING.crowd)));
  const weightOf = (some: Term[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const unknown = isEncoded ? 0 : weightOf(terms.filter(({ known }) => !known)) / (weightOf(terms) || 1);
  return raised * (1 + TUNING.unknownInCrowd * unknown);
}

export function score(
  source: Source,
  terms: Term[],
  bm25: number,
  cosines: number[] | undefined,
  knowledge: Knowledge,
): Hit {
  const { asked, told, all, answersQuestion } = knowledge.termsOf(source);
  const kind = isPhrased(source) ? 'Phrased' : answersQuestion ? 'Titled' : 'Prose';
  // A heading is shared by its whole section, so it counts only together with a sentence.
  const askedViews =
    kind === 'Prose' ? told.map((view) => new Set([...view, ...asked.flatMap((title) => [...title])])) : asked;
  const cover = coverage(terms, all);
  const askedCover = Math.max(0, ...askedViews.map((view) => coverage(terms, view)));
  const precision = Math.max(
    0,
    ...[...asked, ...told].map((view) => precisionOf(view, terms, knowledge) * Math.sqrt(coverage(terms, view))),
  );
  const lexical =
    TUNING.bm25 * bm25 + TUNING.cover * cover + TUNING.askedCover * askedCover + TUNING.precision * precision;

  // BM25 favours short sources, which is right for their order and wrong for whether they answer at all.
  const thinness = Math.max(0, Math.log(FULL / (all.size + 1))) * (1 - cover);
  const heldByProse = (source.title ? askedCover : cover) - TUNING.thinSource * thinness;
  const trust = kind === 'Titled' ? trustIn(terms, all, precision, knowledge) : 1;
  const held = kind === 'Prose' ? heldByProse : lexical * trust;
  const lack = kind === 'Prose' && lacksThePoint(terms, all, knowledge) ? TUNING.lacksThePoint : 0;
  const value = terms.some(({ aspect }) => aspect && all.has(aspectTerm(aspect))) ? TUNING.holdsTheValue : 0;
  if (!cosines)
    return { source, score: lexical + value, margin: held - TUNING[`lexical${kind}`] - lack, cover, precision };

  const cosine = closeness(cosines, source);
  // Likeness in manner alone ("do you sell…") is easily had, so a source with none of the words needs more of it.
  const telling = terms.filter((term) => !term.light);
  const sharesNone = kind === 'Titled' && telling.length > 0 && coverage(telling, all) === 0;
  const doubt = !sharesNone ? 0 : misleads(terms, all, knowledge) ? TUNING.misleadingLikeness : TUNING.noSharedWord;
  const margin = cosine + TUNING.heldWithEncoder * held - TUNING[`encoded${kind}`] - doubt - lack;
  // Much prose is on the same matter, and the words that it holds tell better which of it answers.
  const words = kind === 'Prose' ? TUNING.proseWords * (held - TUNING.usualHeld) : 0;
  const sentenceCosines = cosines.slice(-told.length);
  return {
    source,
    score: cosine + TUNING.lexicalWithEncoder * lexical + value + words,
    margin,
    cover,
    precision,
    cosine,
    sentenceCosines,
  };
}
