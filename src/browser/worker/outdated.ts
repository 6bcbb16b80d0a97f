/** Tells whether the build in use still says what an earlier answer quoted. */
import { quoteWhole } from '../../core/engine/decide/excerpt.ts';
import { cite } from '../../core/engine/decide/present.ts';
import type { CitedSource } from '../../core/engine/types/answer.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { splitSentences } from '../../core/language/sentences.ts';
import { contentStems, readWords } from '../../core/language/words.ts';

/** How many of a quote's first words are tried, and how many units are looked at for them. */
const WORDS = 6;
const CANDIDATES = 8;

/** A large package finds a source by its id only by fetching every shard, so it is looked for by its words. */
function locate({ id, text }: CitedSource, knowledge: Knowledge): Source | undefined {
  const { index, language, units, entities } = knowledge;
  const stems = contentStems(readWords(text, language)).slice(0, WORDS);
  if (knowledge.vocabulary.length > 0 || stems.length === 0) return knowledge.source(id);
  const owned = entities.flatMap((entity) => (id.startsWith(`${entity.id}.`) ? knowledge.sourcesOf(entity) : []));
  const scores = new Map<number, number>();
  for (const stem of stems) index.visit(stem, (unit) => scores.set(unit, (scores.get(unit) ?? 0) + index.idf(stem)));
  const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);
  return [...owned, ...best.map(([unit]) => units[unit]?.source)].find((source) => source?.id === id);
}

function isCurrent(cited: CitedSource, knowledge: Knowledge): boolean {
  const source = locate(cited, knowledge);
  if (!source) return false;
  const sentencesOf = (text: string): string[] =>
    text.split('\n').flatMap((line) => splitSentences(line.trim().replace(/^(-|\d+\.) /, ''), knowledge.language));
  const whole = cite(source, knowledge, quoteWhole(source, knowledge).excerpt);
  const now = new Set([source.text, cite(source, knowledge).text, whole.text].flatMap(sentencesOf));
  return sentencesOf(cited.text).every((sentence) => now.has(sentence));
}

export function isOutdated(sources: CitedSource[], knowledge: Knowledge): Promise<boolean> {
  return knowledge.contents.withShards(() => Promise.resolve(!sources.every((cited) => isCurrent(cited, knowledge))));
}
