/** What stops a build, and what a build makes public. */
import { PackageError, type Fault } from '../../core/knowledge/package-error.ts';
import type { ReadPackage } from '../package/load-package.ts';
import { findSecrets } from './secrets.ts';

const MAX_FILES_LISTED = 30;

/**
 * Each place where Scout cannot tell whether the owner means something to be published. `site` is all the packages that
 * are built together, which share their exclusions.
 */
export function findUnsettled(read: ReadPackage, site: ReadPackage[] = [read]): Fault[] {
  const { build, settingsFile, unsettled, missing } = read;
  const unused = build.exclude.flatMap((entry, at) => {
    if (site.some(({ excluded }) => excluded.includes(entry))) return [];
    return settingsFile.fault(
      ['exclude', at],
      `"${entry}" under "exclude" matches no file, page or column. Correct it, or remove it`,
    );
  });
  return [...findSecrets(read), ...unused, ...unsettled, ...missing];
}

export function refuseUnsettled(site: ReadPackage[]): void {
  const faults = site.flatMap((read) => findUnsettled(read, site));
  if (faults.length > 0)
    throw new Error(
      `${new PackageError(faults).message}\nNothing was built, since everything in the bundle is public.`,
    );
}

export function describePublic({ published: { pages, files }, settings }: ReadPackage): string[] {
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const lines = [...files].map(([path, columns]) => `  ${path}${columns ? `: ${columns.join(', ')}` : ''}`);
  const more = lines.length - MAX_FILES_LISTED;
  return [
    `Public (${settings.language}): ${count(pages, 'page')}, your own entries and settings${files.size > 0 ? `, and ${count(files.size, 'other file')}:` : '.'}`,
    ...lines.slice(0, MAX_FILES_LISTED),
    ...(more > 0 ? [`  and ${more} more, which .published.yaml lists`] : []),
  ];
}
