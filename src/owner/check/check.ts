import type { Scout } from '../../core/engine/scout.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { unknownCardEntries } from '../package/card.ts';
import type { LoadedPackage } from '../package/load-package.ts';
import { hasLapsed, readReviewed } from '../package/reviewed-wording.ts';
import { factConflicts, proseConflicts } from './conflicts.ts';
import { ambiguousNames, danglingValues } from './names.ts';
import { Places } from './places.ts';
import { findUnsettled } from './publishing.ts';
import { unansweredSuggestions, unfoundPassages } from './reach.ts';

export function findErrors(loaded: LoadedPackage, knowledge: Knowledge): Fault[] {
  return [...findUnsettled(loaded), ...factConflicts(knowledge, new Places(loaded.contents))];
}

function lapsedWording({ reviewed }: LoadedPackage, { knowledge }: Scout): Fault[] {
  return reviewed.flatMap((file) =>
    readReviewed(file).flatMap((entry, at) =>
      hasLapsed(entry, (id) => knowledge.source(id))
        ? file.fault(['reviewed', at], `the wording ${entry.id} has lapsed, since its sources changed`)
        : [],
    ),
  );
}

/**
 * Finds the errors and warnings of a compiled package. Broken references and duplicate ids already fail compilation.
 */
export async function checkPackage(
  loaded: LoadedPackage,
  scout: Scout,
): Promise<{ errors: Fault[]; warnings: Fault[] }> {
  const { knowledge } = scout;
  const places = new Places(loaded.contents);
  const isEmpty = knowledge.sources.length === 0;
  return {
    errors: findErrors(loaded, knowledge),
    warnings: [
      ...(isEmpty ? [loaded.settingsFile.fault([], 'the package has no facts or passages yet')] : []),
      ...loaded.lapsed,
      ...loaded.overridden,
      ...proseConflicts(knowledge, places),
      ...ambiguousNames(knowledge, places),
      ...danglingValues(knowledge, places),
      ...(await unfoundPassages(scout, places)),
      ...(await unansweredSuggestions(scout, loaded.settingsFile)),
      ...(await unknownCardEntries(loaded, knowledge)),
      ...lapsedWording(loaded, scout),
    ],
  };
}
