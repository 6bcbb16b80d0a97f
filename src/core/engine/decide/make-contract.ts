import type { Knowledge } from '../../knowledge/knowledge.ts';
import { isEntity } from '../../knowledge/outline.ts';
import type { Source } from '../../knowledge/sources.ts';
import { lengthOf, segmentsOf } from '../../knowledge/units.ts';
import { questionOf } from '../../knowledge/views.ts';
import { enumerate, fill, unique } from '../../language/text/text.ts';
import { contentStems, readWords } from '../../language/words.ts';
import { sourcesOf, type Contract, type Shape, type Statement } from '../contract/contract.ts';
import type { Memory } from '../remember/memory.ts';
import { LONGEST_EXCERPT } from './excerpt.ts';
import type { Finding } from './finding.ts';
import { jointVerdict } from './verdict.ts';

type Asked = Pick<Contract, 'question' | 'polar' | 'earlier' | 'handover'>;

/** The first wording that the conversation has not seen, else the one seen longest ago. */
export function freshNotice(wordings: string[], memory: Memory, { settings }: Knowledge): string {
  const lastSeen = (text: string): number => memory.turns.findLastIndex(({ notice }) => notice === text);
  const texts = wordings.map((wording) => fill(wording, { name: settings.name }));
  return texts.reduce((best, text) => (lastSeen(text) < lastSeen(best) ? text : best));
}

/**
 * The boundary to show ("We do not align lifted trucks"), if the answer could be read as a promise or the question has
 * one of the boundary's words. It is not repeated while the conversation remembers it.
 */
function boundaryFor(
  finding: Finding,
  { question, polar = false }: Asked,
  memory: Memory,
  knowledge: Knowledge,
): Source | undefined {
  const { language, settings } = knowledge;
  const isClaim = finding.statements.some(({ sources }) => sources.some(({ strength }) => strength));
  const entity = finding.subjects.length === 1 ? finding.subjects[0] : undefined;
  const owner =
    entity?.boundary || !(isClaim || finding.stance.endsWith('fit'))
      ? entity
      : knowledge.entity(settings.persona.subject);
  const boundary = owner && knowledge.sourcesOf(owner).find(({ role }) => role === 'boundary');
  const isAlreadyShown =
    boundary &&
    (sourcesOf(finding).includes(boundary) || memory.turns.some(({ sources }) => sources.includes(boundary.id)));
  if (!boundary || isAlreadyShown || finding.statements.length === 0) return undefined;

  const [own = new Set<string>()] = knowledge.termsOf(boundary).body;
  const name = contentStems(readWords(owner.name, language));
  const touches = contentStems(readWords(question, language)).some(
    (stem) => own.has(stem) && !language.isLight(stem) && !name.includes(stem),
  );
  const promises =
    ['fit', 'partial-fit'].includes(finding.stance) ||
    (polar && finding.stance !== 'no' && (isClaim || sourcesOf(finding).some(({ fact }) => fact)));
  return touches || promises ? boundary : undefined;
}

function noticeFor(
  { stance, shown, related, absent = [] }: Finding,
  memory: Memory,
  knowledge: Knowledge,
): string | undefined {
  const { notices, templates } = knowledge.language.data;
  if (stance === 'clarify') return freshNotice(shown?.length ? notices.which : notices.vague, memory, knowledge);
  const words = enumerate(
    absent.map((word) => `“${word}”`),
    templates.or,
  );
  if (words && !stance.endsWith('fit'))
    return `${fill(notices.absent, { words })} ${related?.length ? notices.nearest : ''}`.trim();
  if (stance !== 'unknown') return undefined;
  return freshNotice(related?.length ? notices.unsure : notices.unknown, memory, knowledge);
}

/** An excerpt up to this many characters is read at a glance. One sentence may be longer. */
const SHORT_EXCERPT = { text: 120, sentence: 300 };

/** Whether a statement is prose that takes a while to read, so that a short answer from it helps. */
export function isLongProse({ sources: [source], excerpt, fixed }: Statement, { language }: Knowledge): boolean {
  if (!source || !excerpt || fixed) return false;
  const length = lengthOf(excerpt.shown, segmentsOf(source, language));
  return length > (excerpt.shown.length > 1 ? SHORT_EXCERPT.text : SHORT_EXCERPT.sentence) && length <= LONGEST_EXCERPT;
}

function shapeOf({ cause, stance, statements }: Finding, knowledge: Knowledge): Shape | undefined {
  if (cause === 'match') return 'fit';
  if (stance === 'no' && cause !== 'phrasing') return 'denial';
  const isSeveral = sourcesOf({ statements }).length > 1;
  if (cause === 'compare' && isSeveral) return 'comparison';
  if ((cause === 'brief' || cause === 'profile') && isSeveral) return 'brief';
  return statements.some((statement) => isLongProse(statement, knowledge)) ? 'answer' : undefined;
}

/** Adds the boundary, the notice and the choices to a finding. */
export function makeContract(finding: Finding, asked: Asked, memory: Memory, knowledge: Knowledge): Contract {
  const { stance, subjects, statements, table, related = [], sections, shown = [] } = finding;
  const questions = related.flatMap(({ sources }) => sources.flatMap((source) => questionOf(source) ?? []));
  const choices = stance === 'clarify' ? shown.map(({ name }) => name) : unique(questions);
  return {
    ...asked,
    stance,
    entities: subjects.filter(isEntity),
    statements,
    table,
    related,
    sections,
    shape: shapeOf(finding, knowledge),
    boundary: boundaryFor(finding, asked, memory, knowledge),
    notice: noticeFor(finding, memory, knowledge),
    forbidden: knowledge.settings.never,
    choices: choices.length > 0 ? choices : undefined,
  };
}

/** Two excerpts of one section would repeat each other. */
function isSame(a: Statement, b: Statement): boolean {
  return a.text === b.text || (!!a.excerpt && !!b.excerpt && a.sources[0] === b.sources[0]);
}

/** One contract for a message that asked several things. `partly` is said if some of them have no answer. */
export function mergeContracts(question: string, contracts: Contract[], partly: string): Contract {
  const [first] = contracts as [Contract];
  const answered = contracts.filter(({ stance }) => stance !== 'unknown' && stance !== 'clarify');
  const asksBack = ({ stance, choices }: Contract): boolean => stance === 'clarify' && choices !== undefined;
  if (contracts.length === 1 || answered.length === 0)
    return contracts.findLast(asksBack) ?? contracts.find(({ related }) => related?.length) ?? first;

  const open = contracts.find((contract) => contract.stance === 'unknown' || asksBack(contract));
  const statements = answered
    .flatMap((contract) => contract.statements.map((statement) => ({ ...statement, question: contract.question })))
    .filter((statement, at, all) => all.findIndex((other) => isSame(other, statement)) === at);
  const stance = jointVerdict(answered.map((contract) => contract.stance));
  return {
    question,
    polar: answered.some(({ polar }) => polar),
    stance: open ? 'stated' : stance,
    entities: unique(answered.flatMap(({ entities }) => entities)),
    statements,
    shape: answered.some(({ shape }) => shape) ? 'answer' : undefined,
    boundary: answered.find(({ boundary }) => boundary)?.boundary,
    table: answered.find(({ table }) => table)?.table,
    forbidden: first.forbidden,
    handover: contracts.some(({ handover, stance }) => handover || stance === 'unknown'),
    ...(open &&
      (asksBack(open) ? { notice: open.notice, choices: open.choices } : { notice: partly, related: open.related })),
  };
}
