import type { IndexData } from './bm25.ts';
import type { Entity, Passage } from './schema.ts';
import type { Settings } from './settings.ts';

export const BUNDLE_FORMAT = 1;

/** A compiled package: plain JSON, and public. */
export interface Bundle {
  format: typeof BUNDLE_FORMAT;
  settings: Settings;
  entities: Entity[];
  passages: Passage[];
  /** Over the sources, in the order that `listSources` gives. */
  index: IndexData;
  /** The package's words, commonest first, which typos are corrected to. */
  vocabulary: string[];
}

export function checkBundle(json: unknown): Bundle {
  const format = (json as { format?: number } | null)?.format;
  if (format === undefined) throw new Error('This file is not a Scout bundle.');
  if (format !== BUNDLE_FORMAT) {
    throw new Error(`This bundle has format ${format}, and Scout reads ${BUNDLE_FORMAT}. Build the site again.`);
  }
  return json as Bundle;
}
