import { franc } from 'franc-min';
import { isLanguageTag } from '../../core/knowledge/schema.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { unique } from '../../core/language/text/text.ts';
import { keyOf } from './document/address.ts';
import type { Block, ParsedFile } from './document/reading.ts';

/** In characters. Language detection is unreliable on less text. */
const SHORTEST_SAMPLE = 300;
/** `de/about.md`, `i18n/de/…` and `about.de.md`, as site generators name translations. */
const IN_PATH = /(?:^|\/)([a-z]{2}(?:-[a-z]{2,4})?)\/|\.([a-z]{2}(?:-[a-z]{2,4})?)\.\w+$/i;
const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const valid = (tag?: string): string | undefined => (tag && isLanguageTag(tag) ? tag : undefined);

function proseOf({ reading }: ParsedFile): string {
  const textOf = (block: Block): string[] => (block.kind === 'paragraph' ? [block.text] : []);
  const cells = reading.sheets?.flatMap(({ rows }) =>
    rows.flatMap((row) => row.cells.filter((cell) => cell.split(' ').length > 5)),
  );
  return [...(reading.blocks?.flatMap(textOf) ?? []), ...(cells ?? [])].join(' ');
}

function guess(reads: ParsedFile[]): string | undefined {
  const code = franc(reads.map(proseOf).join(' '), { minLength: SHORTEST_SAMPLE });
  return code === 'und' ? undefined : baseLanguage(code);
}

/**
 * Each file's language, from its own markup or its path. `it/` may be the IT department's folder, so a path counts only
 * if the text is detected as that language or, with too little text, a page also exists under another language.
 */
export function languagesOf(reads: ParsedFile[]): Map<ParsedFile, string | undefined> {
  const tagOf = ({ file }: ParsedFile): string | undefined => {
    const [, folder, ending] = IN_PATH.exec(file.path) ?? [];
    const tag = valid(folder ?? ending);
    return tag && NAMES.of(tag) ? tag : undefined;
  };
  const pathWithoutLanguage = ({ file }: ParsedFile): string =>
    file.path.replace(IN_PATH, (found, folder?: string) =>
      folder ? found.replace(`${folder}/`, '') : found.slice(found.lastIndexOf('.')),
    );
  const counts = new Map<string, number>();
  for (const read of reads) counts.set(pathWithoutLanguage(read), (counts.get(pathWithoutLanguage(read)) ?? 0) + 1);
  const confirmed = unique(reads.flatMap((read) => tagOf(read) ?? [])).filter((tag) => {
    const own = reads.filter((read) => tagOf(read) === tag && !read.reading.language);
    const guessed = guess(own);
    return guessed
      ? guessed === baseLanguage(tag)
      : own.some((read) => (counts.get(pathWithoutLanguage(read)) ?? 0) > 1);
  });
  return new Map(
    reads.map((read) => [read, valid(read.reading.language) ?? confirmed.find((tag) => tag === tagOf(read))]),
  );
}

/** The language of the page or folder at an address, which may start with folders above the one that is imported. */
function languageAt(address: string, languages: Map<ParsedFile, string | undefined>): string | undefined {
  const target = keyOf(address.replace(/^(\w+:)?\/\/[^/]*|^\.\/|[?#:*$].*/g, ''));
  const steps = target === 'home' ? [] : target.split('/');
  const keys = [...languages].flatMap(([{ file }, tag]) => (tag ? { key: `${keyOf(file.path)}/`, tag } : []));
  return steps
    .map((_, at) => keys.find(({ key }) => key.startsWith(`${steps.slice(at).join('/')}/`))?.tag)
    .find(Boolean);
}

/** The site's `x-default`, else the language that its root redirects to, else that of its home page, the first of `reads`. */
export function mainLanguage(
  reads: ParsedFile[],
  languages: Map<ParsedFile, string | undefined>,
  redirects: string[] = [],
): string {
  const landing = redirects.map((address) => languageAt(address, languages)).find(Boolean);
  const named = reads.flatMap(({ reading }) => valid(reading.defaultLanguage) ?? []);
  const declared = reads.flatMap((read) => languages.get(read) ?? []);
  const unmarked = reads.filter((read) => !languages.get(read));
  // Site generators put the main language's pages at the root, and only translations in folders such as `de/`.
  const isRootUnmarked =
    unmarked.some(({ file }) => file.format === 'markdown') && !reads.some(({ reading }) => reading.language);
  const counts = (tag: string): number => declared.filter((other) => other === tag).length;
  const first =
    reads[0] && !IN_PATH.test(reads[0].file.path)
      ? declared[0]
      : declared.toSorted(
          (a, b) => counts(b) - counts(a) || Number(baseLanguage(b) === 'en') - Number(baseLanguage(a) === 'en'),
        )[0];
  return named[0] ?? landing ?? (isRootUnmarked ? undefined : first) ?? guess(unmarked) ?? 'en';
}
