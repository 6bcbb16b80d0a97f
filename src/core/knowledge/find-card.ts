/** Finds the site's card: who its owner is, and where the site answers what every visitor asks. */
import type { Language } from '../language/language.ts';
import type { CardData, FacetName, FacetWords } from '../language/locales/card-data.ts';
import { Phrases, type Span } from '../language/phrases.ts';
import { isMoney, readQuantities } from '../language/quantities.ts';
import { readSchedule } from '../language/schedule.ts';
import { unique } from '../language/text/text.ts';
import { readWords, writeWords, type Word } from '../language/words.ts';
import { linksIn } from './blocks.ts';
import { findNodes, type OutlineNode } from './find-subjects.ts';
import type { Settings } from './settings.ts';
import { blocksOf, type Source } from './sources.ts';
import { segmentsOf } from './units.ts';

/** A description has a sentence of at least this many words. Less is a slogan, a version or a button. */
const SHORTEST_DESCRIPTION = 8;
const OPENING_SEGMENTS = 5;
const MAX_SECTIONS = 200;
/** A longer passage only mentions a profile, in passing. */
const LONGEST_LINKS = 400;
const PHONE = /(?<![\d-])(?!(19|20)\d\d\b)\d(?:[ ().-]{0,2}\d){8}/;
const NUMBERED_NAME = /^\d{1,3}\p{Ll}?,? \p{Lu}\S+ (s )?\p{Lu}/u;
const PERIOD = /(19|20)\d\d\b/;
const MAX_PERSONAL_PAGES = 15;
/** A longer sentence on another page mentions an address, and need not give the owner's. */
const LONGEST_ADDRESS = 14;
/** A definition of the site is looked for in the openings of so many pages. */
const MAX_SEARCHED = 500;

/** Where a facet is answered. */
export interface Place {
  node: OutlineNode;
  marked?: number;
}

export class CardFinder {
  readonly nodes: OutlineNode[];
  /** The numbers of the passages on the owner's own pages, home page first. */
  readonly own: number[];
  private readonly names = new Map<OutlineNode, Word[][]>();

  constructor(
    private readonly passages: Source[],
    private readonly settings: Settings,
    private readonly words: CardData,
    private readonly language: Language,
  ) {
    this.nodes = findNodes(passages);
    const ownPages = new Phrases(words.ownPages);
    this.own = this.nodes
      .filter((node) => node.kind === 'page' && !node.isItem && (!node.path[0] || this.isHeaded(node, ownPages)))
      .flatMap(({ range }) => numbersIn(range));
  }

  /**
   * A site is a person's if its own pages speak of "I" or "she" more than of "we", and not far more of "you", as a
   * manual does. On a small site with a person's name, all the undated pages may show it.
   */
  get isPerson(): boolean {
    const own = this.own.flatMap((number) => this.passages[number] ?? []);
    const isAsked = ({ title = '' }: Source): boolean => /[?"“]/.test(title);
    if (own.filter(isAsked).length * 3 > own.length) return false;
    const isSmall = this.nodes.filter(({ kind }) => kind === 'page').length <= MAX_PERSONAL_PAGES;
    const undated =
      isSmall && this.aliases.length > 0 ? this.passages.filter((passage) => !passage.date && !isAsked(passage)) : [];
    return [own, undated].some((passages) => {
      const words = passages.flatMap(({ text }) => this.read(text));
      // In some languages one word is both "your" and "her".
      const others = words.filter((word) => !this.language.is('secondPerson', word));
      const count = (...lists: ('firstSingular' | 'firstPlural' | 'personPronouns')[]): number =>
        others.filter((word) => lists.some((list) => this.language.is(list, word))).length;
      const personal = count('firstSingular', 'personPronouns');
      return personal > 2 * count('firstPlural') + 2 && 2 * personal > words.length - others.length;
    });
  }

  /** A person's first and last names, and a nickname that a heading puts between them: "Margaret (Peg) Olin". */
  get aliases(): string[] {
    const parts = this.settings.name.split(/\s+/).filter((part) => /^\p{Lu}[\p{L}'’-]+$/u.test(part));
    const first = parts[0] ?? '';
    const last = parts.at(-1) ?? '';
    if (parts.length < 2 || parts.length > 4) return [];
    const texts = this.own.map((number) => `${this.passages[number]?.title} ${this.passages[number]?.text}`).join(' ');
    const [, nickname] = new RegExp(`${first} [("“‘'](\\p{Lu}\\p{L}+)[)"”’'] ${last}`, 'u').exec(texts) ?? [];
    const shortForms = texts.match(/\p{Lu}\p{Ll}{2,}/gu)?.filter((word) => first.startsWith(word)) ?? [];
    return unique([first, last, ...shortForms, ...(nickname ? [nickname] : [])]);
  }

  /** The smallest node that starts with a passage or, failing that, one that is made for it. */
  nodeAt(number: number): OutlineNode {
    const found = this.nodes.findLast(({ range }) => range[0] === number && range[1] === number + 1);
    if (found) return found;
    const { id = '', title = this.settings.name } = this.passages[number] ?? {};
    const node: OutlineNode = {
      ...{ kind: 'page', name: title, path: ['', id, ''], range: [number, number + 1] },
      ...{ hasOpening: true, children: [] },
    };
    this.nodes.push(node);
    return node;
  }

  /** The passages that answer a facet for their own page: by their heading, or an item's that has most of its words. */
  sectionsOf(name: FacetName, { headings = [] }: FacetWords, place?: Place): number[] {
    const phrases = new Phrases(headings);
    const headed = this.nodes.filter((node) => node.kind === 'section' && this.isHeaded(node, phrases));
    const namesIn = (number: number): string[] =>
      this.read(this.passages[number]?.text).flatMap(({ text, stem, stop }) =>
        !stop && /^\p{Lu}/u.test(text) ? stem : [],
      );
    const skills = new Set(name === 'skills' && place ? numbersIn(place.node.range).flatMap(namesIn) : []);
    const weightOf = (number: number): number =>
      name === 'prices'
        ? Number(this.hasPrice(number))
        : unique(namesIn(number)).filter((stem) => skills.has(stem)).length;
    const items =
      skills.size > 0 || name === 'prices' ? this.nodes.filter(({ isItem }) => isItem).slice(0, MAX_SECTIONS) : [];
    const fullest = items.flatMap(({ range }) =>
      numbersIn(range)
        .filter(weightOf)
        .sort((a, b) => weightOf(b) - weightOf(a))
        .slice(0, 1),
    );
    return unique([...headed.map(({ range }) => range[0]), ...fullest]).slice(0, MAX_SECTIONS);
  }

  find(name: FacetName, words: FacetWords): Place | undefined {
    const { passages, language } = this;
    const headed = this.headed(words.headings ?? []);
    const [first] = headed;
    // What a job's own lines say is about that job.
    const inItems = new Set(this.nodes.flatMap(({ isItem, range }) => (isItem ? numbersIn(range) : [])));
    const near = [
      ...headed.flatMap(({ range }) => numbersIn(range)),
      ...this.own.filter((number) => !inItems.has(number)),
    ];
    const says = new Phrases(words.says ?? []);
    const saying = (): Place | undefined => this.firstWith(near, (sentence) => says.test(this.withOwner(sentence)));
    const holding = (numbers: number[], test: (source: Source) => boolean): Place | undefined => {
      const number = numbers.find((each) => test(passages[each] as Source));
      return number === undefined ? undefined : { node: this.nodeAt(number) };
    };
    const linksTo = (source: Source, test: (link: string) => boolean): boolean =>
      linksIn(blocksOf(source)).some(
        ({ href, text }) => /^https?:/.test(href) && test(`${href.replace(/\W/g, ' ')} ${text}`),
      );
    switch (name) {
      case 'description':
        return this.description(headed.flatMap(({ range }) => numbersIn(range)));
      case 'address':
        return (
          this.firstWith(near, (sentence) => says.test(sentence) || this.hasStreet(sentence)) ??
          this.firstWith(near, (sentence) => this.namesHome(sentence)) ??
          // Under such a heading, a number and a name are a street, whatever it is called.
          this.firstWith(
            headed.flatMap(({ range }) => numbersIn(range)),
            (sentence) => NUMBERED_NAME.test(writeWords(sentence)),
          ) ??
          this.firstWith(
            this.nodes
              .flatMap(({ kind, path, range }) => (kind === 'page' && path.length === 1 ? numbersIn(range) : []))
              .slice(0, MAX_SEARCHED),
            (sentence) => sentence.length <= LONGEST_ADDRESS && this.hasStreet(sentence),
          )
        );
      case 'availability':
      case 'seeking':
        return saying();
      case 'experience': {
        // Whatever its heading, a list of dated entries is a history.
        const isDated = ({ range }: OutlineNode): boolean => PERIOD.test(passages[range[0]]?.text.slice(0, 80) ?? '');
        const node =
          first ??
          this.nodes.find(
            ({ kind, range, children }) =>
              kind === 'section' && this.own.includes(range[0]) && children.length > 1 && children.every(isDated),
          );
        return node && { node };
      }
      case 'position': {
        const jobs = this.find('experience', this.words.facets.experience ?? { cues: [] })?.node.children ?? [];
        const current = jobs.find(({ range }) => says.test(this.read(passages[range[0]]?.text.slice(0, 80))));
        return current ? { node: current } : this.find('description', this.words.facets.description ?? { cues: [] });
      }
      case 'hours':
        return holding(near, ({ text }) => readSchedule(text, language).size > 1);
      case 'prices': {
        const node = headed.find(({ range }) => numbersIn(range).some((number) => this.hasPrice(number)));
        return node && { node };
      }
      case 'contact': {
        const [address = ''] = /[\w.+-]+@[\w.-]+|\d[\d ()-]{5,}\d/.exec(this.settings.contact?.text ?? '') ?? [];
        const gives = ({ text }: Source): boolean => (address ? text.includes(address) : text.includes('@'));
        const headings = new Phrases(words.headings ?? []);
        const titled = [...passages.keys()].filter(
          (number) => address && gives(passages[number] as Source) && headings.test(this.read(passages[number]?.title)),
        );
        const inHeaded = headed.flatMap(({ range }) => numbersIn(range));
        return first?.kind === 'page' ? { node: first } : holding([...inHeaded, ...titled, ...near], gives);
      }
      case 'phone':
        return this.firstWith(near, (words) => PHONE.test(writeWords(words))) ?? saying();
      case 'links': {
        const profiles = new Phrases(words.cues);
        return (
          holding(
            near,
            (source) => source.text.length < LONGEST_LINKS && linksTo(source, (link) => profiles.test(this.read(link))),
          ) ??
          holding(
            headed.flatMap(({ range }) => numbersIn(range)),
            (source) => linksTo(source, () => true),
          )
        );
      }
      default:
        return first ? { node: first } : saying();
    }
  }

  private hasPrice(number: number): boolean {
    return readQuantities(this.read(this.passages[number]?.text), this.language).some(isMoney);
  }

  /** "12 Mill Road" has a number and a name, as "on the road" has not. */
  private hasStreet(words: Word[]): boolean {
    const isNamed = ({ from, to }: Span): boolean =>
      [from - 1, from, to, to + 1].filter((at) => at > 0 && /^[\p{Lu}\d]/u.test(words[at]?.text ?? '')).length > 1;
    const hasNumber = words.some(({ norm }) => /^\d/.test(norm) && !PERIOD.test(norm));
    return hasNumber && new Phrases(this.words.streets).find(words).some(isNamed);
  }

  /** "I moved to Oban, where I live": a word for living or working somewhere, and a name after "in" or "to". */
  private namesHome(words: Word[]): boolean {
    const [verbs, prepositions] = this.words.home?.map((phrases) => new Phrases(phrases)) ?? [];
    return !!verbs?.test(words) && !!prepositions?.find(words).some(({ to }) => words[to]?.name);
  }

  private withOwner(words: Word[]): { norm: string }[] {
    const name = this.read(this.settings.name).map(({ norm }) => norm);
    return words.map(({ norm }) => ({ norm: name.includes(norm) ? '@' : norm }));
  }

  private read(text = ''): Word[] {
    return readWords(text, this.language);
  }

  private isHeaded(node: OutlineNode, headings: Phrases): boolean {
    const names =
      this.names.get(node) ??
      [node.name, ...(node.kind === 'section' || node.path.length > 1 ? [] : node.path)].map((text) => this.read(text));
    this.names.set(node, names);
    return names.some((words) => headings.test(words));
  }

  /** The folders, top pages and sections of the owner's pages that have one of the headings, in the headings' order. */
  private headed(headings: string[]): OutlineNode[] {
    const near = this.nodes.filter(
      ({ kind, range, isItem, name }) =>
        !isItem && (kind !== 'section' || (this.own.includes(range[0]) && !name.includes('?'))),
    );
    const phrases = headings.map((heading) => new Phrases([heading]));
    // A heading is for the facet that accounts for most of it: "Case studies" is not about education.
    const all = new Phrases(Object.values(this.words.facets).flatMap((facet) => facet.headings ?? []));
    const isBestFit = ({ name }: OutlineNode, heading: Phrases): boolean => {
      const [own] = heading.find(this.read(name));
      const isWider = ({ from, to }: Span): boolean =>
        !!own && from <= own.from && own.to <= to && to - from > own.to - own.from;
      return !all.find(this.read(name)).some(isWider) || new Phrases(headings).find(this.read(name)).some(isWider);
    };
    return unique(
      phrases.flatMap((heading) => near.filter((node) => this.isHeaded(node, heading) && isBestFit(node, heading))),
    );
  }

  private firstWith(
    numbers: number[],
    test: (words: Word[], kind: string) => boolean,
    within = Infinity,
  ): Place | undefined {
    for (const number of numbers) {
      const segments = segmentsOf(this.passages[number] as Source, this.language);
      const marked = segments.findIndex(({ text, kind }, at) => at < within && test(this.read(text), kind));
      if (marked >= 0) return { node: this.nodeAt(number), marked };
    }
    return undefined;
  }

  /** A sentence on the owner's pages that says "NAME is…" or "I am…"; else the start of the about or the home page. */
  private description(about: number[]): Place | undefined {
    const { passages } = this;
    const definitions = new Phrases(this.words.definitions);
    const isProse = (words: Word[], kind: string): boolean =>
      kind === 'sentence' && words.length >= SHORTEST_DESCRIPTION;
    const defines = (words: Word[], kind: string): boolean =>
      isProse(words, kind) && definitions.test(this.withOwner(words));
    const isHome = this.nodes.some(({ kind, path, range }) => kind === 'page' && !path[0] && range[0] === this.own[0]);
    const home = isHome ? this.own.slice(0, 3) : [];
    const aboutPage = about.filter((number) => this.own.includes(number)).slice(0, 1);
    const place =
      this.firstWith([...home, ...aboutPage], defines, OPENING_SEGMENTS) ??
      this.firstWith([...aboutPage.filter((number) => !home.includes(number)), ...home], isProse) ??
      this.firstWith(
        this.nodes.flatMap(({ kind, range }) => (kind === 'page' ? range[0] : [])).slice(0, MAX_SEARCHED),
        (words, kind) => defines(words, kind) && !this.language.is('subjects', words[0]),
      ) ??
      this.firstWith(about.slice(0, 1), isProse);
    const handWritten = passages.findIndex(({ entity, title }) => !entity && !title?.includes('?'));
    const isImported = passages.some(({ id }) => id.includes('/'));
    return place ?? (isImported || handWritten < 0 ? undefined : { node: this.nodeAt(handWritten) });
  }
}

const numbersIn = ([from, to]: [number, number]): number[] => Array.from({ length: to - from }, (_, at) => from + at);
