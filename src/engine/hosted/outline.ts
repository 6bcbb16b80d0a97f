import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Vectors } from '../../knowledge/vectors.ts';
import { splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text.ts';
import type { Contract } from '../contract/contract.ts';
import { makePlan } from '../plan.ts';
import { lastAsked, type Memory } from '../remember/memory.ts';
import type { Semantics } from '../retrieve/retriever.ts';
import type { Outline } from './protocol.ts';

/** From certain to doubtful, since a verdict depends on how close its source is. */
const COSINES = [0.9, 0.6, 0.49, 0.44, 0.3];

/** The sources of the statements. A boundary is left out, as no model words it. */
export function statedSources({ statements }: Contract): string[] {
  return unique(statements.flatMap(({ sources }) => sources.map(({ id }) => id)));
}

/** An encoder to which the outline's sources are as close as it says, and every other is far. */
function standIn({ sources, closeness }: Outline, knowledge: Knowledge): Semantics | undefined {
  if (!closeness) return undefined;
  const cosines = (number: number): number[] => {
    const source = knowledge.sources[number];
    const chosen = source && closeness.sentences[sources.indexOf(source.id)];
    if (!chosen) return [-1];
    const sentences = knowledge.termsOf(source).told.map((_, at) => (chosen.includes(at) ? closeness.cosine : -1));
    return [closeness.cosine, ...sentences];
  };
  // Words are compared only to tell whether a thing belongs in a complete list.
  const alike = Number(sources.some((id) => knowledge.source(id)?.fact?.complete));
  return {
    encoder: { name: 'outline', encode: (texts) => Promise.resolve(texts.map(() => Float32Array.of(alike))) },
    vectors: { cosines } as Pick<Vectors, 'cosines'> as Vectors,
  };
}

/** Plans the question afresh, guard and all. */
export async function replan(outline: Outline, knowledge: Knowledge): Promise<Contract> {
  const { question, memory, about } = outline;
  return (await makePlan(question, knowledge, { memory, about, semantics: standIn(outline, knowledge) })).contract;
}

export function follows(contract: Contract, { stance, sources }: Outline): boolean {
  return contract.stance === stance && JSON.stringify(statedSources(contract)) === JSON.stringify(sources);
}

/** The conversation as ids alone, then with the words of the turns that a follow-up can lean on. */
function memories(memory: Memory | undefined, sources: string[]): (Memory | undefined)[] {
  if (!memory?.turns.length) return [memory];
  const last = lastAsked(memory);
  return [false, true].map((withWords) => ({
    ...memory,
    turns: memory.turns.map((turn) => {
      const { topic, gap, polar, stance, subjectless } = turn;
      const bare = { topic: '', polar, stance, subjectless, sources: turn.sources };
      return withWords && (turn === last || turn.sources[0] === sources[0]) ? { ...bare, topic, gap } : bare;
    }),
  }));
}

/** The least that takes a gateway to this very contract, found by trying it. Undefined if nothing does. */
export async function outline(
  contract: Contract,
  { question, about, memory }: Pick<Outline, 'question' | 'about' | 'memory'>,
  knowledge: Knowledge,
): Promise<Outline | undefined> {
  const sources = statedSources(contract);
  const said = (each: Contract): string => each.statements.map(({ text }) => text).join('\n');
  const quoted = said(contract);
  const sentences = sources.map((id) =>
    splitSentences(knowledge.source(id)?.text ?? '', knowledge.language).flatMap((sentence, at) =>
      quoted.includes(sentence) ? at : [],
    ),
  );
  // A sentence that was cut short is found nowhere, and its source would then count as far.
  const chosen = sentences.map((numbers) => (numbers.length > 0 ? numbers : [0]));
  for (const state of memories(memory, sources)) {
    for (const closeness of [undefined, ...COSINES.map((cosine) => ({ cosine, sentences: chosen }))]) {
      const tried = { question, about, memory: state, stance: contract.stance, sources, closeness };
      const again = await replan(tried, knowledge);
      if (follows(again, tried) && said(again) === quoted) return tried;
    }
  }
  return undefined;
}
