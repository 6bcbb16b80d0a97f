/** The kinds of content that a reader leaves out, each with its label in the import's notes. */
const OMISSIONS = {
  hidden: 'Hidden text',
  struck: 'Struck-out text',
  boilerplate: 'Menus and banners',
  comments: 'Readers’ comments',
  references: 'Parts of an API that are in other files',
  links: 'Lists of links',
  template: 'Text that a template has yet to fill in',
  cells: 'Hidden sheets, rows and columns',
  failed: 'Failed formulas',
  totals: 'Rows of totals',
  personal: 'Street addresses and dates of birth in a CV',
  pictures: 'Pages with no text',
};

export type Omission = keyof typeof OMISSIONS;
/** Counts something that is left out of the file being read. */
export type LeaveOut = (what: Omission, count?: number) => void;

const MAX_NAMED = 3;

/** "a, b, c and 4 more". */
export function abbreviateList(names: string[]): string {
  const rest = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export class Omissions {
  private readonly counts = new Map<Omission, Map<string, number>>();

  in(path: string): LeaveOut {
    return (what, count = 1) => {
      const files = this.counts.get(what) ?? new Map<string, number>();
      if (count > 0) this.counts.set(what, files.set(path, (files.get(path) ?? 0) + count));
    };
  }

  /** A line for each kind, which names the files that lost the most. */
  describe(paths: Set<string>): string[] {
    return [...this.counts].flatMap(([what, counts]) => {
      const files = [...counts].filter(([path]) => paths.has(path)).sort((a, b) => b[1] - a[1]);
      const total = files.reduce((sum, [, count]) => sum + count, 0);
      const named = abbreviateList(files.map(([path, count]) => `${path} (${count})`));
      return total > 0 ? `${OMISSIONS[what]}: ${total} left out, in ${named}.` : [];
    });
  }
}
