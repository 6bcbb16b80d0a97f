/**
 * A snapshot of format 1 cut each section into small passages, whose ids were the section's id and a digest of their
 * first words. This carries what an owner did to those over to whole sections.
 */
import { readMarkdown, writeMarkdown } from '../../../core/knowledge/markdown.ts';
import type { Passage } from '../../../core/knowledge/schema.ts';
import { readSegments, selectSegments, type Segment } from '../../../core/knowledge/segments.ts';
import { blocksOf } from '../../../core/knowledge/sources.ts';
import type { Language } from '../../../core/language/language.ts';
import { digest, slug } from '../document/text.ts';
import { LONGEST_PIECE } from '../records/pack.ts';

const OPENING_WORDS = 4;
const PIECE_ID = /^(.+?)-([\da-f]{4})(?:-[\da-f]{4})?$/;

/** The id of the section that a passage of format 1 was cut from. */
export function sectionOfPiece(id: string): string | undefined {
  return PIECE_ID.exec(id)?.[1];
}

function openingOf(segments: Pick<Segment, 'text'>[]): string {
  const words = slug(segments.map(({ text }) => text).join(' ')).split('-', OPENING_WORDS);
  return digest(words.join(), 4);
}

const parse = ({ text }: Passage): ReturnType<typeof blocksOf> => blocksOf({ text, blocks: readMarkdown(text) });

/**
 * The openings of a section's sentences that stood in a passage which the owner has edited or deleted. `pieces` are
 * the ids of the page's earlier passages, each with whether the owner changed it.
 */
export function changedSentences(section: Passage, pieces: Map<string, boolean>, language: Language): string[] {
  const isChanged = new Map(
    [...pieces].flatMap(([id, changed]) => {
      const [, key, opening = ''] = PIECE_ID.exec(id) ?? [];
      return key && [section.id, sectionOfPiece(section.id)].includes(key) ? [[opening, changed] as const] : [];
    }),
  );
  if (![...isChanged.values()].includes(true)) return [];
  const segments = readSegments(parse(section), language);
  let room = 0;
  return segments.flatMap((segment, at) => {
    const starts = isChanged.get(openingOf(segments.slice(at, at + OPENING_WORDS)));
    room =
      starts === undefined ? room - segment.text.length : starts ? Math.max(1, LONGEST_PIECE - segment.text.length) : 0;
    // What introduces a list stood in each of the list's passages, and in none before them.
    return room > 0 && (starts || !/[:：]$/.test(segment.text)) ? openingOf([segment]) : [];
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
