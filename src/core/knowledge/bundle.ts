import type { Block } from './blocks.ts';
import type { IndexData } from './bm25.ts';
import type { OutlineData } from './outline-format.ts';
import type { Entity, Passage } from './schema.ts';
import type { Settings } from './settings.ts';

export const BUNDLE_FORMAT = 2;
/** Format 1 is format 2 with no blocks and no cuts: each passage is one paragraph, and one unit. */
const READABLE_FORMATS = [1, BUNDLE_FORMAT];

export interface CompiledPassage extends Passage {
  /** Its text, read as Markdown. Absent if that is one plain paragraph. */
  blocks?: Block[];
  /** The numbers of the segments that start its second and later units. */
  cuts?: number[];
}

/** A compiled package: plain JSON, and public. */
export interface Bundle {
  format: number;
  settings: Settings;
  entities: Entity[];
  passages: CompiledPassage[];
  /** The BM25 index of the units, in the order that `listUnits` gives. */
  index: IndexData;
  /** The package's words, commonest first, which typos are corrected to. */
  vocabulary: string[];
  outline?: OutlineData;
}

export function checkBundle(json: unknown): Bundle {
  const format = (json as { format?: number } | null)?.format;
  if (format === undefined) throw new Error('This file is not a Scout bundle.');
  if (!READABLE_FORMATS.includes(format)) {
    throw new Error(`This bundle has format ${format}, and Scout reads ${BUNDLE_FORMAT}. Build the site again.`);
  }
  return json as Bundle;
}
