/** Finds, for each phrase of a draft, the source's words that it repeats. What repeats none is a fault. */
import { spelledOut } from '../../language/abbreviation.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { comparable, isDuration, isMoney, type Quantity } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import { checkBinding, checkOrder } from './binding.ts';
import type { CheckContext } from './check-context.ts';
import type { Evidence, Unit } from './evidence.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';
import { violation, type Violation } from './violation.ts';

export interface Alignment {
  faults: Violation[];
  units: Unit[];
}

/** A clause's stretches that each say one thing. The bare items of a list stay with their verb. */
function phrasesOf({ marks, words, negated }: MarkedClause, language: Language): Mark[][] {
  const phrases: Mark[][] = [];
  for (const piece of unique(marks.map((mark) => mark.piece))) {
    const own = marks.filter((mark) => mark.piece === piece);
    const previous = phrases.at(-1);
    const [from = -1, to] = [previous?.at(-1), own.at(-1)].map((mark) =>
      words.findIndex((word) => word === mark?.word),
    );
    const hasVerb = words
      .slice(from + 1, to)
      .some((word) => language.is('auxiliaries', word) || language.isLight(word.stem));
    // Each item of a denied list is a denial of its own.
    const isItem = !negated && !hasVerb && own.length <= 2 && own.every(({ kind }) => kind === own[0]?.kind);
    if (previous && (isItem || telling(previous).length === 0)) previous.push(...own);
    else phrases.push(own);
  }
  return phrases.length === 0 && negated ? [[]] : phrases;
}

/** A price is a cost, and times of day are hours, whether or not the source uses the word. */
function isImplied(mark: Mark, held: Mark[], language: Language): boolean {
  const has = (test: (quantity: Quantity) => boolean): boolean =>
    held.some(({ quantity }) => quantity && test(quantity));
  const names = (aspect: Aspect): boolean => language.aspects[aspect].stems.includes(mark.key);
  return (
    ((names('price') || language.is('paying', mark.word)) && has(isMoney)) ||
    (names('duration') && has(isDuration)) ||
    (names('hours') && has(({ unit }) => unit === 'clock'))
  );
}

/** The units deny it without saying so: they give another value, or a list that leaves nothing out. */
function isRuledOut(
  mark: Mark,
  units: Unit[],
  { evidence, language, likeness, asked, isFalse }: CheckContext,
): boolean {
  if (evidence.units.some((unit) => [...unit.marks, ...unit.context].some((other) => likeness.close(mark, other))))
    return false;
  const isClosed = isFalse || units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  if (isClosed && asked.some((other) => likeness.same(mark, other))) return true;
  const unitOf = ({ quantity }: Mark): string | undefined => quantity && comparable(quantity).unit;
  return units
    .flatMap(({ marks }) => marks)
    .some(
      (other) =>
        !other.negated && (mark.quantity ? unitOf(other) === unitOf(mark) : language.contrast(mark.key, other.key)),
    );
}

/**
 * A sentence leans on those before it: after "Send us a talk.", "The deadline is 1 May" is the deadline for talks. So
 * a plain word may come from one of them, unless it takes the place of something that the sentence says itself.
 */
function isLeanedOn(mark: Mark, marks: Mark[], [unit]: Unit[], { evidence, likeness }: CheckContext): boolean {
  if (!unit || unit.key || mark.kind !== 'word') return false;
  const isSaid = (held: Mark): boolean => marks.some((each) => likeness.close(each, held));
  const pieces = unit.marks.filter(isSaid).map(({ piece }) => piece);
  if (!telling(unit.marks).every((held) => !pieces.includes(held.piece) || isSaid(held))) return false;
  return evidence.units
    .slice(0, evidence.units.indexOf(unit))
    .some(
      (other) =>
        other.sources[0] === unit.sources[0] && other.marks.some((held) => !held.negated && likeness.close(mark, held)),
    );
}

function unsupported(mark: Mark, { evidence, language, likeness }: CheckContext): Violation {
  if (evidence.units.some((unit) => unit.marks.some((other) => likeness.same(mark, other))))
    return violation(mark.kind === 'number' ? 'owner' : 'joined', [mark]);
  if (mark.kind === 'number' || mark.kind === 'day') return violation('number', [mark]);
  if (mark.word.name) return violation('name', [mark]);
  if (language.is('absolutes', mark.word) || language.ranks.some((scale) => scale.has(mark.key)))
    return violation('strength', [mark]);
  return violation('unsupported', [mark]);
}

/** Each mark has to repeat one of the units', with its polarity, or be something that they take for granted. */
function checkSupport(marks: Mark[], clause: MarkedClause, units: Unit[], checking: CheckContext): Alignment {
  const isDenial = clause.negated;
  const negator = clause.words.find((word) => checking.language.is('negators', word))?.start ?? 0;
  const { likeness, language, evidence } = checking;
  const held = units.flatMap((unit) => unit.marks);
  const context = units.flatMap((unit) => unit.context);
  const words = units.flatMap(({ clauses }) =>
    clauses.flatMap((each) => (each.negated === isDenial ? each.words : [])),
  );
  const likeOf = (mark: Mark): Mark[] => {
    const exact = held.filter((other) => likeness.same(mark, other));
    return exact.length > 0 ? exact : held.filter((other) => likeness.close(mark, other));
  };
  const repeated = marks.filter(
    (mark) =>
      likeOf(mark).some((other) => !other.borrowed && other.negated === mark.negated) ||
      spelledOut(mark.word, words).length > 0,
  );
  const ruledOut = isDenial && repeated.length === 0 ? marks.filter((mark) => isRuledOut(mark, units, checking)) : [];
  const isAnchored = repeated.length + ruledOut.length > 0;
  if (isDenial && !isAnchored) return { faults: [violation('negation', marks)], units };

  // Under "Arrival and departure", the sentence on departure says nothing of arrival.
  const topic = held.filter((other) => context.some(({ key }) => key === other.key));
  const keepsTopic = topic.length === 0 || topic.some((other) => marks.some((mark) => likeness.close(mark, other)));
  const isGranted = (mark: Mark): boolean =>
    [...context, ...(ruledOut.length > 0 ? checking.asked : [])].some((other) => likeness.close(mark, other)) &&
    (keepsTopic || !evidence.units.some((unit) => unit.marks.some((other) => likeness.same(mark, other))));
  const faults = marks.flatMap((mark) => {
    if (repeated.includes(mark) || ruledOut.includes(mark)) return [];
    const like = likeOf(mark);
    // The subject of a sentence is that of each of its clauses, whether they assert or deny.
    const isSubject =
      like.some(({ borrowed, negated }) => borrowed && negated === mark.negated) ||
      (isDenial && mark.word.start < negator);
    if (like.length > 0) return isAnchored && isSubject ? [] : violation('negation', [mark]);
    if (isAnchored && (isGranted(mark) || isImplied(mark, held, language))) return [];
    if (isAnchored && isLeanedOn(mark, marks, units, checking)) return [];
    const found = unsupported(mark, checking);
    // A word of the draft's own may link or colour what the source says, but never stand alone.
    const mayLink =
      found.code === 'unsupported' && [...repeated, ...ruledOut].some(({ piece }) => piece === mark.piece);
    return mayLink ? { ...found, novelty: likeness.novelty(mark, [...held, ...context]) } : found;
  });
  const drawnOn = units.filter((unit) => marks.some((mark) => unit.marks.some((other) => likeness.close(mark, other))));
  return { faults, units: drawnOn.length > 0 ? drawnOn : units.slice(0, 1) };
}

function checkPhrase(
  phrase: Mark[],
  clause: MarkedClause,
  sentence: Mark[],
  units: Unit[],
  checking: CheckContext,
): Alignment {
  const marks = telling(phrase);
  const order = checkOrder(phrase, clause, units, checking);
  if (marks.length === 0) {
    // "We offer A" has no word but the name, and is false where the source denies A itself.
    const isDenied = units.some(({ clauses }) =>
      clauses.some((each) => each.negated && telling(each.marks).length === 0),
    );
    return {
      faults: [...(isDenied === clause.negated ? [] : [violation('negation', phrase)]), ...order],
      units: clause.negated ? units : [],
    };
  }
  const support = checkSupport(marks, clause, units, checking);
  return {
    ...support,
    faults: [...support.faults, ...checkBinding(phrase, clause, sentence, units, checking), ...order],
  };
}

/** What one phrase may rest on: a sentence, or the facts of one entity together, since those share their subject. */
function candidates(subject: string | undefined, others: string[], { units }: Evidence): Unit[][] {
  const concerns = (unit: Unit, id: string): boolean =>
    unit.owner?.id === id || unit.marks.some(({ kind, key }) => kind === 'entity' && key === id);
  const isSiteWide = (unit: Unit): boolean => !unit.owner && unit.marks.every(({ kind }) => kind !== 'entity');
  const fitting = units.filter((unit) => subject === undefined || concerns(unit, subject) || isSiteWide(unit));
  const facts = unique(fitting.map(({ owner }) => owner)).map((owner) =>
    fitting.filter((unit) => unit.key && unit.owner === owner),
  );
  // A bare "Yes." comes last, since the conditions are in the sentence that spells it out.
  const isBare = ({ clauses }: Unit): number => Number(clauses.every(({ marks }) => marks.length === 0));
  const sentences = fitting.filter((unit) => !unit.key).sort((a, b) => isBare(a) - isBare(b));
  return [...sentences.map((unit) => [unit]), ...facts].filter(
    (group) => group.length > 0 && others.every((id) => group.some((unit) => concerns(unit, id))),
  );
}

/** Of equals, the sentence that the draft has rested on already, and then the one that it contradicts, which tells a model more. */
function best(alignments: Alignment[], phrase: Mark[], used: Unit[]): Alignment {
  const misfits = ({ faults }: Alignment): number => faults.filter(({ code }) => code === 'joined').length;
  const isNew = ({ units }: Alignment): number => Number(!units.some((unit) => used.includes(unit)));
  const [fewest] = alignments.toSorted(
    (a, b) =>
      a.faults.length - b.faults.length ||
      misfits(a) - misfits(b) ||
      isNew(a) - isNew(b) ||
      b.units.length - a.units.length,
  );
  return fewest ?? { faults: [violation('joined', phrase)], units: [] };
}

function isDependent({ words }: MarkedClause, language: Language): boolean {
  const [first] = words;
  return (
    language.cues.conditional.test(words) || (language.is('clauseBreaks', first) && !language.is('contrasting', first))
  );
}

/** Aligns sentences in the order in which they are said, since "it" means the subject of the one before. */
export class Aligner {
  private subjects: string[] = [];

  constructor(private readonly checking: CheckContext) {}

  align(clauses: MarkedClause[]): Alignment {
    const { evidence, language } = this.checking;
    const sentence = clauses.flatMap(({ marks }) => marks);
    const whole: Alignment = { faults: [], units: [] };
    for (const clause of clauses) {
      for (const phrase of phrasesOf(clause, language)) {
        const named = phrase.filter(({ kind }) => kind === 'entity');
        // "A and B cost $5" says it of each.
        const lead = named.filter((mark, at) => phrase[at] === mark && mark.piece !== phrase[at - 1]?.piece);
        if (named.length > 0) this.subjects = (lead.length > 0 ? lead : named.slice(0, 1)).map(({ key }) => key);
        const others = named.map(({ key }) => key).filter((id) => !this.subjects.includes(id));
        for (const subject of this.subjects.length > 0 ? this.subjects : [undefined]) {
          const tried = candidates(subject, others, evidence).map((units) =>
            checkPhrase(phrase, clause, sentence, units, this.checking),
          );
          const { faults, units } = best(tried, phrase, whole.units);
          whole.faults.push(...faults);
          whole.units = unique([...whole.units, ...units]);
        }
      }
    }
    // Two true sentences do not make one the condition or the cause of the other.
    const told = whole.units.filter(({ key }) => !key);
    if (told.length > 1 && clauses.some((clause) => isDependent(clause, language)))
      whole.faults.push(violation('joined', sentence));
    return whole;
  }
}
