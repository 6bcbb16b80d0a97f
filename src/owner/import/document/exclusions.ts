import picomatch from 'picomatch';
import { slug } from './text.ts';

type Matcher = (path: string) => boolean;

/** `exclude` or `include` in scout.yaml. Each entry is tried as a pattern of paths, and as the name of a column or a fact. */
export class Exclusions {
  private readonly used = new Set<string>();
  private readonly rules: { entry: string; column: string; pattern: string; matches: Matcher; names: Matcher }[];

  /** With `isAnchored`, every pattern starts at the root, so that naming one file does not name its namesakes. */
  constructor(
    readonly entries: string[],
    isAnchored = false,
  ) {
    this.rules = entries.map((entry) => {
      const pattern =
        entry
          .normalize()
          .replaceAll('\\', '/')
          .replace(/^\.?\/|\/$/g, '') || '**';
      // As in .gitignore, a name with no slash in it is matched at any depth.
      const anywhere = isAnchored || entry.replace(/\/$/, '').includes('/') ? pattern : `**/${pattern}`;
      return {
        entry,
        column: slug(entry),
        pattern,
        names: picomatch(anywhere, { nocase: true }),
        matches: picomatch([anywhere, `${anywhere}/**`], { dot: true, nocase: true }),
      };
    });
  }

  path(path: string): boolean {
    return this.use(this.rules.filter(({ matches }) => matches(path.normalize().replace(/\/$/, '') || '.')));
  }

  /** Whether an entry matches the path itself, and not only a folder above it. */
  names(path: string): boolean {
    return this.use(this.rules.filter(({ names }) => names(path.normalize())));
  }

  /** Whether an entry is a path inside this folder. */
  leadsInto(folder: string): boolean {
    return this.rules.some(({ pattern }) => pattern.startsWith(`${folder.normalize()}/`));
  }

  column(name: string): boolean {
    if (this.rules.length === 0) return false;
    const wanted = slug(name);
    return this.use(
      this.rules.filter(
        ({ column, entry }) => column !== '' && column === wanted && !/[*/]/.test(entry.replace(name, '')),
      ),
    );
  }

  /** The entries that have matched something so far. */
  get matched(): string[] {
    return this.entries.filter((entry) => this.used.has(entry));
  }

  /** Marks entries as matched, such as those that matched during an earlier import. */
  markMatched(entries: string[]): void {
    for (const entry of entries) this.used.add(entry);
  }

  private use(rules: { entry: string }[]): boolean {
    this.markMatched(rules.map(({ entry }) => entry));
    return rules.length > 0;
  }
}
