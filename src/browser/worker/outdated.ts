/** Tells whether the build in use still says what an earlier answer quoted. */
import { quoteWhole } from '../../core/engine/decide/excerpt.ts';
import { cite } from '../../core/engine/decide/present.ts';
import { CONTACT_ID } from '../../core/engine/tools/profile.ts';
import type { CitedSource } from '../../core/engine/types/answer.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { splitSentences } from '../../core/language/sentences.ts';
import { contentStems, readWords } from '../../core/language/words.ts';

/** How many of a quote's first words are tried, and how many units are looked at for them. */
const WORDS = 6;
const CANDIDATES = 8;

/** A large package finds a source by its id only by fetching every shard, so it is looked for by its words. */
async function locate({ id, text }: CitedSource, knowledge: Knowledge): Promise<Source | undefined> {
  const { index, language, units, entities } = knowledge;
  const stems = contentStems(readWords(text, language)).slice(0, WORDS);
  if (knowledge.vocabulary.length > 0) return knowledge.source(id);
  const owned = entities.flatMap((entity) => (id.startsWith(`${entity.id}.`) ? knowledge.sourcesOf(entity) : []));
  await knowledge.contents.load({ postings: stems });
  const scores = new Map<number, number>();
  for (const stem of stems) index.visit(stem, (unit) => scores.set(unit, (scores.get(unit) ?? 0) + index.idf(stem)));
  const best = [...scores].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);
  const sources = [...owned, ...best.flatMap(([unit]) => units[unit]?.source ?? [])];
  await knowledge.load(sources);
  return sources.find((source) => source.id === id);
}

async function isCurrent(cited: CitedSource, knowledge: Knowledge): Promise<boolean> {
  const { contact } = knowledge.settings;
  if (cited.id === CONTACT_ID) return cited.url === contact?.url && cited.text === contact?.text;
  // A link is cited under its passage's id and a fragment.
  const source = await locate({ ...cited, id: cited.id.replace(/#link-\d+$/, '') }, knowledge);
  if (!source) return false;
  await knowledge.loadSubsections(source);
  const sentencesOf = (text: string): string[] =>
    text.split('\n').flatMap((line) => splitSentences(line.trim().replace(/^(-|\d+\.) /, ''), knowledge.language));
  const whole = cite(source, knowledge, quoteWhole(source, knowledge).excerpt);
  const now = new Set([source.text, cite(source, knowledge).text, whole.text].flatMap(sentencesOf));
  return sentencesOf(cited.text).every((sentence) => now.has(sentence));
}

export async function isOutdated(sources: CitedSource[], knowledge: Knowledge): Promise<boolean> {
  return (await Promise.all(sources.map((cited) => isCurrent(cited, knowledge)))).includes(false);
}
