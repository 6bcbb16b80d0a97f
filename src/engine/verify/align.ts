import { spelledOut } from '../../language/abbreviation.ts';
import type { Aspect } from '../../language/data.ts';
import { isDuration, isMoney, type Quantity } from '../../language/quantities.ts';
import type { Language } from '../../language/language.ts';
import { fold, unique } from '../../language/text.ts';
import type { Aligner } from './aligner.ts';
import { checkBinding, checkOrder } from './binding.ts';
import { checkDenial } from './denial.ts';
import type { Evidence, Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import { telling, type Mark, type MarkedClause } from './marks.ts';
import { checkOwners } from './numbers.ts';

export interface Alignment {
  faults: Fault[];
  units: Unit[];
}

/** A clause's stretches that each say one thing. The bare items of a list stay with their verb. */
export function phrasesOf({ marks, words }: MarkedClause, language: Language): Mark[][] {
  const phrases: Mark[][] = [];
  for (const piece of unique(marks.map((mark) => mark.piece))) {
    const own = marks.filter((mark) => mark.piece === piece);
    const previous = phrases.at(-1);
    const between = words.slice(
      words.indexOf(previous?.at(-1)?.word ?? (words[0] as never)) + 1,
      words.indexOf(own.at(-1)?.word as never),
    );
    const hasVerb = between.some((word) => language.is('auxiliaries', word) || language.isLight(word.stem));
    const isItem = !hasVerb && own.length <= 2 && own.every(({ kind }) => kind === own[0]?.kind);
    if (previous && (isItem || telling(previous).length === 0)) previous.push(...own);
    else phrases.push(own);
  }
  return phrases;
}

function unsupported(mark: Mark, { language }: Aligner): Fault {
  if (mark.kind === 'number' || mark.kind === 'day') return fault('number', [mark]);
  if (mark.word.name) return fault('name', [mark]);
  const inflates = language.is('absolutes', mark.word) || language.ranks.some((scale) => scale.has(mark.key));
  return fault(inflates ? 'strength' : 'unsupported', [mark]);
}

/** A price is a cost, and times of day are hours, whether or not the source uses the word. */
function isImplied(mark: Mark, held: Mark[], { language }: Aligner): boolean {
  const has = (test: (quantity: Quantity) => boolean): boolean =>
    held.some(({ quantity }) => quantity && test(quantity));
  const names = (aspect: Aspect): boolean => language.aspects[aspect].stems.includes(mark.key);
  const paysFor = names('price') || language.is('paying', mark.word);
  return (
    (paysFor && has(isMoney)) ||
    (names('duration') && has(isDuration)) ||
    (names('hours') && has(({ unit }) => unit === 'clock'))
  );
}

function checkAssertion(marks: Mark[], units: Unit[], aligner: Aligner): Fault[] {
  const { likeness, evidence } = aligner;
  const held = units.flatMap((unit) => unit.marks);
  const context = units.flatMap((unit) => unit.context);
  const words = units.flatMap(({ clauses }) =>
    clauses.filter(({ negated }) => !negated).flatMap((clause) => clause.words),
  );
  const isStated = (mark: Mark): boolean =>
    held.some((other) => !other.borrowed && !other.negated && likeness.close(mark, other)) ||
    spelledOut(mark.word, words).length > 0;
  const stated = marks.filter(isStated);
  // Under "Arrival and departure", the sentence on departure says nothing of arrival.
  const topic = held.filter((other) => context.some(({ key }) => key === other.key));
  const leavesOwnTopic = topic.length > 0 && !topic.some((other) => marks.some((mark) => likeness.close(mark, other)));
  return marks.flatMap((mark) => {
    const exact = held.filter((other) => likeness.same(mark, other));
    const like = exact.length > 0 ? exact : held.filter((other) => likeness.close(mark, other));
    // A subject that was denied one thing is granted only what its other clause says.
    const mayBorrow =
      stated.length > 0 && stated.length >= marks.length - like.filter(({ borrowed }) => borrowed).length;
    if (like.some((other) => other.negated === mark.negated && (!other.borrowed || mayBorrow))) return [];
    if (like.length > 0) return fault('negation', [mark]);
    if (stated.includes(mark)) return [];
    const isGranted = context.some((other) => likeness.close(mark, other)) || isImplied(mark, held, aligner);
    const elsewhere = evidence.units.some((unit) => unit.marks.some((other) => likeness.same(mark, other)));
    if (stated.length > 0 && isGranted && !(elsewhere && leavesOwnTopic)) return [];
    if (elsewhere) return fault(mark.kind === 'number' ? 'owner' : 'joined', [mark]);
    const next = marks[marks.indexOf(mark) + 1];
    const modifies = next !== undefined && next.word.start - mark.word.end === 1;
    return {
      ...unsupported(mark, aligner),
      stray: !modifies && stated.some(({ piece }) => piece === mark.piece) && likeness.related(mark, held),
    };
  });
}

/** "We offer A" has no word but the name, and is false where the source denies A itself. */
function checkBareName(phrase: Mark[], units: Unit[]): Fault[] {
  const isDenied = units.some(({ clauses }) =>
    clauses.some(({ negated, marks }) => negated && marks.length > 0 && telling(marks).length === 0),
  );
  return isDenied ? [fault('negation', phrase)] : [];
}

function checkPhrase(phrase: Mark[], clause: MarkedClause, units: Unit[], aligner: Aligner): Alignment {
  const { likeness } = aligner;
  const marks = telling(phrase);
  const drawnOn = units.filter((unit) => marks.some((mark) => unit.marks.some((other) => likeness.close(mark, other))));
  const used = drawnOn.length > 0 ? drawnOn : units.slice(0, 1);
  if (clause.negated) return { faults: checkDenial(phrase, clause, units, aligner), units: used };
  if (marks.length === 0) {
    // A relation in slight words leaves no mark. Said in the fact's own words, it keeps its direction.
    const said = ` ${clause.words.map(({ norm }) => norm).join(' ')} `;
    const isRelation = units.some(
      ({ sources: [source] }) => source?.fact && said.includes(` ${fold(source.fact.key)} `),
    );
    return { faults: [...checkBareName(phrase, units), ...(isRelation ? checkOrder(phrase, units) : [])], units: [] };
  }
  const faults = [
    ...checkAssertion(marks, units, aligner),
    ...checkOwners(marks, units, likeness),
    ...checkBinding(marks, clause.words, units, aligner),
    ...checkOrder(phrase, units),
  ];
  return { faults, units: used };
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
  return [...fitting.filter((unit) => !unit.key).map((unit) => [unit]), ...facts].filter(
    (group) => group.length > 0 && others.every((id) => group.some((unit) => concerns(unit, id))),
  );
}

function best(alignments: Alignment[], phrase: Mark[]): Alignment {
  // The sentence that a phrase contradicts tells a model more than one that it merely does not fit.
  const misfits = ({ faults }: Alignment): number => faults.filter(({ code }) => code === 'joined').length;
  const [fewest] = alignments.toSorted(
    (a, b) => a.faults.length - b.faults.length || misfits(a) - misfits(b) || b.units.length - a.units.length,
  );
  return fewest ?? { faults: [fault('joined', phrase)], units: [] };
}

/** Aligns clauses in the order in which they are said, since "it" means the subject of the one before. */
export class ClauseAligner {
  private subjects: string[] = [];

  constructor(private readonly aligner: Aligner) {}

  align(clause: MarkedClause): Alignment {
    const { evidence, language } = this.aligner;
    const phrases = phrasesOf(clause, language);
    // Each item of a denied list is a denial of its own.
    const pieces = clause.negated ? phrases.flatMap((phrase) => this.items(phrase)) : phrases;
    const alignments = (pieces.length === 0 && clause.negated ? [[]] : pieces).flatMap((phrase) => {
      const named = phrase.filter(({ kind }) => kind === 'entity');
      // "A and B cost $5" says it of each.
      const lead = named.filter((mark, at) => phrase[at] === mark && mark.piece !== phrase[at - 1]?.piece);
      if (named.length > 0) this.subjects = (lead.length > 0 ? lead : named.slice(0, 1)).map(({ key }) => key);
      const others = named.map(({ key }) => key).filter((id) => !this.subjects.includes(id));
      return (this.subjects.length > 0 ? this.subjects : [undefined]).map((subject) =>
        best(
          candidates(subject, others, evidence).map((units) => checkPhrase(phrase, clause, units, this.aligner)),
          phrase,
        ),
      );
    });
    return {
      faults: alignments.flatMap(({ faults }) => faults),
      units: unique(alignments.flatMap(({ units }) => units)),
    };
  }

  private items(phrase: Mark[]): Mark[][] {
    const pieces = unique(telling(phrase).map(({ piece }) => piece));
    if (pieces.length < 2) return [phrase];
    return pieces.map((piece) => phrase.filter((mark) => mark.piece === piece || mark.kind === 'entity'));
  }
}
