/**
 * Snapshot format 1 split each section into chunks, whose ids were the section's id and a digest of their first words.
 * This carries the owner's edits and deletions of chunks over to whole sections.
 */
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { readMarkdown, writeMarkdown } from '../../../core/knowledge/markdown.ts';
import type { Passage } from '../../../core/knowledge/schema.ts';
import { readSegments, selectSegments, type Segment } from '../../../core/knowledge/segments.ts';
import { blocksOf } from '../../../core/knowledge/sources.ts';
import type { Language } from '../../../core/language/language.ts';
import { digest, LONGEST_CHUNK, slug } from '../document/text.ts';

const OPENING_WORDS = 4;
const CHUNK_ID = /^(.+?)-([\da-f]{4})(?:-[\da-f]{4})?$/;

/** The id of the section that a passage of format 1 was cut from. */
export function sectionOfChunk(id: string): string | undefined {
  return CHUNK_ID.exec(id)?.[1];
}

/** An id as the package has it now. Cases and logs may hold those of format 1. */
export function currentId(id: string, knowledge: Knowledge): string {
  return (knowledge.source(id) ?? knowledge.source(sectionOfChunk(id) ?? ''))?.id ?? id;
}

function openingOf(segments: Pick<Segment, 'text'>[]): string {
  const words = slug(segments.map(({ text }) => text).join(' ')).split('-', OPENING_WORDS);
  return digest(words.join(), 4);
}

const parse = ({ text }: Passage): ReturnType<typeof blocksOf> => blocksOf({ text, blocks: readMarkdown(text) });

/**
 * The openings (digests of the first words) of a section's sentences that were in a chunk which the owner edited or
 * deleted. `chunks` maps the id of each of the page's chunks to whether the owner changed it.
 */
export function changedSentences(section: Passage, chunks: Map<string, boolean>, language: Language): string[] {
  const isChanged = new Map(
    [...chunks].flatMap(([id, changed]) => {
      const [, key, opening = ''] = CHUNK_ID.exec(id) ?? [];
      return key && [section.id, sectionOfChunk(section.id)].includes(key) ? [[opening, changed] as const] : [];
    }),
  );
  if (![...isChanged.values()].includes(true)) return [];
  const segments = readSegments(parse(section), language);
  let remaining = 0;
  return segments.flatMap((segment, at) => {
    const starts = isChanged.get(openingOf(segments.slice(at, at + OPENING_WORDS)));
    remaining =
      starts === undefined
        ? remaining - segment.text.length
        : starts
          ? Math.max(1, LONGEST_CHUNK - segment.text.length)
          : 0;
    // A list's lead-in ("We offer:") began each chunk of that list, so it is never part of the chunk before.
    return remaining > 0 && (starts || !/[:：]$/.test(segment.text)) ? openingOf([segment]) : [];
  });
}

/** The section without the sentences that have these openings. Undefined if nothing is left. */
export function withoutSentences<Section extends Passage>(
  section: Section,
  openings: string[],
  language: Language,
): Section | undefined {
  if (openings.length === 0) return section;
  const blocks = parse(section);
  const kept = readSegments(blocks, language).flatMap((each, at) => (openings.includes(openingOf([each])) ? [] : at));
  return kept.length > 0 ? { ...section, text: writeMarkdown(selectSegments(blocks, kept, [], language)) } : undefined;
}
