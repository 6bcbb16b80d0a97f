/** Finds what a site calls itself. Weak evidence gives nothing, since a wrong name is worse than the folder's. */
import { unique } from '../../core/language/text/text.ts';
import { NAMING, PERSONAL, WORDS } from './document/keywords.ts';
import type { Block } from './document/reading.ts';
import { slug } from './document/text.ts';
import { FEWEST_PAGES, homeOf, isCalled, type Page } from './pages.ts';
import { personOfCv } from './records/cv.ts';

/** A site introduces itself within this many paragraphs. */
const EARLY_PARAGRAPHS = 3;
/** One capitalised word is often a town or a tool, so it has to be on this share of the pages. */
const ONE_WORD_SHARE = 1 / 3;

const WORD = String.raw`\d*\p{Lu}(?:[\p{L}\d&/-]|['’.](?=\p{L}))*`;
const NAME = String.raw`${WORD}(?: (?:(?:${NAMING.joiners}) ){0,2}${WORD}){0,3}`;
const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');
/** A number after a name is its year or version. */
const SUBJECT = new RegExp(
  String.raw`^[«“"]? ?(${NAME})(?: [\d.]+)? ?[»”"®™]?(?: \([^()]*\))? (?:${NAMING.is}) (?:(${NAMING.articles})\b)?`,
  'u',
);
const SPEAKER = new RegExp(String.raw`(?<!\p{L})(?:${NAMING.iAm}) (${NAME})(?=[,.!;:]|$| [^\p{Lu}])`, 'gu');

interface Claim {
  name: string;
  page: Page;
  /** The page says what or who the name is, and does not just say something of it. */
  isIntroduction: boolean;
}

function textsOf(blocks: Block[] = []): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'list') return block.items.flatMap(textsOf);
    if (block.kind === 'note') return textsOf(block.blocks);
    if (block.kind === 'table') return block.rows.flatMap(({ cells }) => cells);
    return block.kind === 'heading' || block.kind === 'paragraph' ? block.text : [];
  });
}

function isGeneric(text: string): boolean {
  const key = slug(text);
  return (
    !/\p{L}/u.test(key) ||
    [WORDS.emptyTitle, WORDS.about, WORDS.contact, WORDS.part].some((words) => words.has(key)) ||
    PERSONAL.title.test(text)
  );
}

/** Where, and how, a site's text uses a name. */
class Mentions {
  private readonly texts: Map<Page, string>;

  constructor(pages: Page[]) {
    this.texts = new Map(
      pages.map((page) => {
        const { title, titleParts = [title ?? ''], description = '', blocks, siteWide } = page.reading;
        return [page, [...titleParts, description, ...textsOf(blocks), ...textsOf(siteWide)].join('\n')];
      }),
    );
  }

  pagesWith(name: string): Page[] {
    const pattern = Mentions.pattern(name);
    return [...this.texts].flatMap(([page, text]) => (text.search(pattern) >= 0 ? page : []));
  }

  count(name: string, before?: string): number {
    const pattern = Mentions.pattern(name, before);
    return [...this.texts.values()].reduce((sum, text) => sum + (text.match(pattern)?.length ?? 0), 0);
  }

  /** Any word has a capital at the start of a sentence. A name keeps it in the middle of one. */
  isProper(name: string): boolean {
    const inSentence = String.raw`(?<=[\p{Ll},] [«“"]?)`;
    const kept = this.count(name, inSentence);
    const lost = this.count(name.toLowerCase(), inSentence);
    return name.includes(' ') ? kept >= lost : kept > lost;
  }

  private static pattern(name: string, before = String.raw`(?<![\p{L}\d])`): RegExp {
    return new RegExp(String.raw`${before}${name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\p{L}\d])`, 'gu');
  }
}

/** The piece of `<title>` that most pages share, on either side. */
function fromTitles(pages: Page[], mentions: Mentions): string | undefined {
  const titles = pages.flatMap(({ reading: { titleParts } }) => (titleParts ? [unique(titleParts)] : []));
  const counts = new Map<string, number>();
  for (const part of titles.flat()) counts.set(part, (counts.get(part) ?? 0) + 1);
  const [best] = [...counts]
    .filter(([part, count]) => count > 1 && count * 2 > titles.length && !isGeneric(part))
    .map(([part, count]) => ({ part, count, uses: mentions.count(part) }))
    // A whole title that every page repeats and no text uses is a template's default.
    .filter(({ part, count, uses }) => uses > count || titles.some((each) => each.length > 1 && each.includes(part)))
    // Of a name and a motto that go together, the text uses the name.
    .sort((a, b) => b.count - a.count || b.uses - a.uses || a.part.length - b.part.length);
  return best?.part;
}

/** With no other title to compare, the only piece that can be a name: "Home | Kiln", "Kiln – Pots for every day". */
function fromHomeTitle(home: Page | undefined): string | undefined {
  const parts = home?.reading.titleParts ?? [];
  const [name, other] = parts.filter((part) => !isGeneric(part) && WHOLE_NAME.test(part));
  return parts.length > 1 && !other ? name : undefined;
}

/** The subject of "X is …" where that opens a paragraph, and the X of "I'm X". */
function claimsOn(page: Page, paragraphs: number): Claim[] {
  const { description = '', blocks = [] } = page.reading;
  // A banner or a byline above the text is no sentence.
  const early = blocks
    .filter((block) => block.kind === 'paragraph' && /[.!?…]|:$/.test(block.text))
    .slice(0, paragraphs);
  const texts = [description, ...textsOf([...blocks.slice(0, 1), ...early])];
  const speakers = texts.flatMap((text) => [...text.matchAll(SPEAKER)].map(([, name = '']) => name));
  return [
    // A full name is better than the first name that a greeting uses.
    ...speakers
      .sort((a, b) => Number(b.includes(' ')) - Number(a.includes(' ')))
      .map((name) => ({ name, page, isIntroduction: true })),
    ...texts.flatMap((text) => {
      const [, name, article] = SUBJECT.exec(text) ?? [];
      return name ? { name, page, isIntroduction: article !== undefined } : [];
    }),
  ].filter(({ name }) => !isGeneric(name) && !NAMING.determiner.test(name));
}

function fromText(pages: Page[], home: Page | undefined, mentions: Mentions): string | undefined {
  const isOnMost = (name: string): boolean =>
    pages.length >= FEWEST_PAGES && mentions.pagesWith(name).length * 2 > pages.length;
  const isConfirmed = ({ name, page, isIntroduction }: Claim): boolean => {
    if (isIntroduction && page === home && page.reading.titleParts?.includes(name)) return true;
    if (!mentions.isProper(name)) return false;
    const fewest = Math.max(2, name.includes(' ') ? 0 : pages.length * ONE_WORD_SHARE);
    return isIntroduction ? mentions.pagesWith(name).length >= fewest : isOnMost(name);
  };
  // Past its first paragraph, a page about a business goes on to its staff.
  const abouts = pages.filter((page) => page !== home && isCalled('about', page));
  const claims = [...(home ? claimsOn(home, EARLY_PARAGRAPHS) : []), ...abouts.flatMap((page) => claimsOn(page, 1))];
  // "I'm Ida", under the title "Ida Brandt".
  const { title = '', titleParts = [title] } = home?.reading ?? {};
  const inFull = titleParts.find(
    (part) =>
      WHOLE_NAME.test(part) && claims.some(({ name, isIntroduction }) => isIntroduction && part.startsWith(`${name} `)),
  );
  const claimed = inFull ?? claims.find(isConfirmed)?.name;
  if (claimed) return claimed;

  // A firm may publish its people's CVs, so one counts only if the site is mostly about that person.
  const [person, another] = unique(
    pages.flatMap(({ reading }) => personOfCv(reading.blocks ?? [], reading.title) ?? []),
  );
  if (person && !another && mentions.pagesWith(person).length * 2 > pages.length) return person;

  // Without a home page any page may introduce the site, if several open with the same subject.
  const subjects = home ? [] : pages.flatMap((page) => unique(claimsOn(page, 1).map(({ name }) => name)));
  const [best, rival] = unique(subjects)
    .filter((name) => isOnMost(name) && mentions.isProper(name))
    .map((name) => ({ name, opens: subjects.filter((each) => each === name).length }))
    .sort((a, b) => b.opens - a.opens);
  return best && best.opens > (rival?.opens ?? 1) ? best.name : undefined;
}

/** `files` has the home page first. `configured` is the title in a site generator's settings. */
export function findSiteName(files: Page[], configured?: string): string | undefined {
  const declared = files.map(({ reading }) => reading.siteName).find(Boolean) ?? configured;
  if (declared) return declared;
  const pages = files.filter(({ reading }) => reading.blocks);
  const home = pages.length === 1 ? pages[0] : homeOf(pages);
  const mentions = new Mentions(pages);
  return fromTitles(pages, mentions) ?? fromText(pages, home, mentions) ?? fromHomeTitle(home);
}
