import type { Scout } from '../../core/engine/scout.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { PackageError, type Fault } from '../../core/knowledge/package-error.ts';
import type { LoadedPackage } from '../package/load-package.ts';
import { hasLapsed, readReviewed } from '../package/reviewed-wording.ts';
import { factConflicts, proseConflicts } from './conflicts.ts';
import { ambiguousNames, danglingValues } from './names.ts';
import { Places } from './places.ts';
import { unansweredSuggestions, unfoundPassages } from './reach.ts';
import { secretFaults } from './secrets.ts';

function findSecrets({ bundle, contents, settingsFile, build }: LoadedPackage): Fault[] {
  return secretFaults(bundle, new Places(contents), settingsFile, build.public);
}

export function findErrors(loaded: LoadedPackage, knowledge: Knowledge): Fault[] {
  return [...findSecrets(loaded), ...factConflicts(knowledge, new Places(loaded.contents))];
}

/** Warns of entries under `exclude` that match nothing: a typo there would publish what was meant to be left out. */
function unusedExclusions({ build, excluded, settingsFile }: LoadedPackage): Fault[] {
  return build.exclude.flatMap((entry, at) =>
    excluded.includes(entry)
      ? []
      : settingsFile.fault(['exclude', at], `"${entry}" under "exclude" matches no file, page or column`),
  );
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
      ...unusedExclusions(loaded),
      ...loaded.unsettled,
      ...loaded.overridden,
      ...proseConflicts(knowledge, places),
      ...ambiguousNames(knowledge, places),
      ...danglingValues(knowledge, places),
      ...(await unfoundPassages(scout, places)),
      ...(await unansweredSuggestions(scout, loaded.settingsFile)),
      ...lapsedWording(loaded, scout),
    ],
  };
}

/** Throws if the bundle would publish something that looks like a secret. */
export function refuseSecrets(loaded: LoadedPackage): void {
  const secrets = findSecrets(loaded);
  if (secrets.length === 0) return;
  throw new Error(`${new PackageError(secrets).message}\nNothing was built, since everything in the bundle is public.`);
}
