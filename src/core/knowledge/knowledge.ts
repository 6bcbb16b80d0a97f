import { loadLanguage, type Language } from '../language/language.ts';
import { sharingPieces } from '../language/text/pieces.ts';
import { unique } from '../language/text/text.ts';
import { readWords, type Word } from '../language/words.ts';
import { PATH_SEPARATOR } from './blocks.ts';
import { Bm25 } from './bm25.ts';
import { checkBundle, type Bundle } from './bundle.ts';
import { Graph } from './graph.ts';
import { Names } from './names.ts';
import { isEntity, Outline, type Subject } from './outline.ts';
import type { Entity } from './schema.ts';
import type { Settings } from './settings.ts';
import { isLexical, likelyTerms } from './shard-format.ts';
import { listSources, type Source } from './sources.ts';
import { listUnits, type Unit } from './units.ts';
import { questionOf, termsOf, viewsOf } from './views.ts';

/** A unit's views as sets of index terms. */
export interface ViewTerms {
  titles: Set<string>[];
  body: Set<string>[];
  context: Set<string>;
  all: Set<string>;
  /** The unit answers a stated question, as an FAQ entry does, and is not just text under a heading. */
  answersQuestion: boolean;
}

/** The parts of a sharded package that are about to be read. */
export interface LoadRequest {
  /** Terms whose document frequency is needed. */
  counts?: string[];
  postings?: string[];
  /** The first letters of words that may be typos. */
  initials?: string[] | 'all';
  sources?: readonly Source[];
}

/** A package's contents, whether they came whole or are fetched in shards. */
export interface Contents extends Pick<Bundle, 'settings' | 'entities' | 'outline'> {
  sources: Source[];
  index: Bm25;
  isMostlyEntries: boolean;
  /** The package's words that start with this letter, commonest first; all of them for ''. */
  wordsFrom(initial: string): string[];
  /** Those words of names that `Names.isCommon` holds for, where the index is not all there to say. */
  commonWords?: string[];
  /** Until it is loaded, a term is in no unit, and a passage has no id, title or text. */
  load(wanted: LoadRequest): Promise<void>;
}

function wholeContents(
  { settings, entities, passages, index, vocabulary, outline }: Bundle,
  language: Language,
): Contents {
  const sources = listSources(entities, passages, language);
  const entries = sources.filter((source) => source.fact ?? (!source.cuts && (questionOf(source) ?? source.phrasings)));
  return {
    ...{ settings, entities, sources, outline },
    index: new Bm25(index),
    isMostlyEntries: entries.length * 2 > index.lengths.length,
    wordsFrom: (initial) => vocabulary.filter((word) => word.startsWith(initial)),
    load: () => Promise.resolve(),
  };
}

/** A bundle, opened for look-up. */
export class Knowledge {
  readonly settings: Settings;
  readonly entities: Entity[];
  readonly sources: Source[];
  /** A unit's position here is its number in the index and in the vectors. */
  readonly units: Unit[];
  /** The sources that have a strength. */
  readonly graded: Source[];
  /** Most units are facts or short answers to a question, and not parts of documents. */
  readonly isMostlyEntries: boolean;
  /** The package has documents, and not only short entries. The reranker is used only then. */
  readonly hasDocuments: boolean;
  /** Empty where the package is sharded. `contents.wordsFrom` serves both. */
  readonly vocabulary: string[];
  readonly contents: Contents;
  readonly index: Bm25;
  readonly graph: Graph;
  readonly names: Names;
  readonly outline: Outline;

  private readonly subjectsById: Map<string, Subject>;
  private readonly firstUnits = new Map<Source, number>();
  private sourcesById?: Map<string, Source>;
  private readonly sourcesByEntity = new Map<Entity | undefined, Source[]>();
  private stems?: string[];
  private readonly pieces = new Map<string, string[]>();
  private readonly viewTerms = new Map<Unit, ViewTerms>();

  constructor(
    given: Bundle | Contents,
    readonly language: Language,
  ) {
    const contents = (this.contents = 'sources' in given ? given : wholeContents(given, language));
    this.settings = contents.settings;
    this.entities = contents.entities;
    this.vocabulary = 'vocabulary' in given ? given.vocabulary : [];
    this.sources = contents.sources;
    this.graded = this.sources.filter(({ strength }) => strength);
    this.units = listUnits(this.sources);
    this.isMostlyEntries = contents.isMostlyEntries;
    this.hasDocuments = !this.isMostlyEntries || this.units.length > this.sources.length;
    this.index = contents.index;
    this.graph = new Graph(this.entities, this.sources);
    this.names = new Names(this.entities, this.units, this.index, language, contents.commonWords);
    const passages = this.sources.filter(({ role }) => role === 'passage');
    this.outline = new Outline(contents.outline, passages, language);
    this.subjectsById = new Map([...this.outline.subjects, ...this.entities].map((subject) => [subject.id, subject]));
    this.units.forEach(({ source, from }, number) => from === 0 && this.firstUnits.set(source, number));
    for (const source of this.sources) {
      const siblings = this.sourcesByEntity.get(source.entity);
      if (siblings) siblings.push(source);
      else this.sourcesByEntity.set(source.entity, [source]);
    }
  }

  entity(id: string | undefined): Entity | undefined {
    return this.subjectsOf([id ?? '']).find(isEntity);
  }

  /** Ids that the package no longer has are left out: a stored conversation can be older than the build. */
  subjectsOf(ids: readonly string[] = []): Subject[] {
    return ids.flatMap((id) => this.subjectsById.get(id) ?? []);
  }

  /** Fetches the text of these sources, where the package is sharded. */
  load(sources: readonly Source[]): Promise<void> {
    return this.contents.load({ sources });
  }

  /** Fetches what a sharded package knows of a text's words: how common they are and, if unknown, their likely spellings. */
  async loadWords(text: string): Promise<void> {
    const { contents, language, index } = this;
    const words = readWords(text, language);
    await contents.load({ counts: likelyTerms(words, language) });
    const unknown = words.filter(({ stop, stem }) => !stop && !index.has(stem) && !isLexical(stem, language));
    await contents.load({ initials: language.data.matchesPieces ? 'all' : unknown.map(({ norm }) => norm.charAt(0)) });
    await contents.load({ counts: words.flatMap((word) => this.piecesOf(word)) });
  }

  /** The stems of the package's words that share a long piece with this one. */
  piecesOf({ stem, stop }: Word): string[] {
    const { language, contents, pieces } = this;
    if (stop || !language.data.matchesPieces || language.isLight(stem)) return [];
    this.stems ??= unique(contents.wordsFrom('').map((word) => language.stem(word)));
    if (!pieces.has(stem)) pieces.set(stem, sharingPieces(stem, this.stems, !language.hasGrammar));
    return pieces.get(stem) ?? [];
  }

  /** A sharded package's passages have no ids until they are loaded, so this is for whole packages. */
  source(id: string): Source | undefined {
    return (this.sourcesById ??= new Map(this.sources.map((source) => [source.id, source]))).get(id);
  }

  /** The numbers of a source's units, in order. */
  unitsOf(source: Source): number[] {
    const own = this.firstUnits.has(source) ? source : this.source(source.id);
    const first = own && this.firstUnits.get(own);
    return first === undefined ? [] : [first, ...(own?.cuts ?? []).map((_, at) => first + at + 1)];
  }

  /** The source after this one, if that is one of the sections under the same heading as `parent`'s. */
  private nextUnder(parent: Source, source: Source): Source | undefined {
    const next = this.after(source);
    const pageOf = ({ url }: Source): string | undefined => url?.split('#')[0];
    return next?.title?.startsWith(`${parent.title}${PATH_SEPARATOR}`) && pageOf(next) === pageOf(parent)
      ? next
      : undefined;
  }

  private after(source: Source): Source | undefined {
    return this.units[(this.firstUnits.get(source) ?? Infinity) + (source.cuts?.length ?? 0) + 1]?.source;
  }

  /** The headings directly under a passage's own, which follow it on its page. */
  subsectionsOf(parent: Source): { text: string; url?: string }[] {
    const found: Source[] = [];
    for (let next = this.nextUnder(parent, parent); next; next = this.nextUnder(parent, next)) found.push(next);
    const headings = found.map(
      ({ title = '' }) => title.split(PATH_SEPARATOR)[parent.title?.split(PATH_SEPARATOR).length ?? 0] ?? '',
    );
    return found.flatMap(({ url }, at) => (headings[at] === headings[at - 1] ? [] : { text: headings[at] ?? '', url }));
  }

  async loadSubsections(parent: Source): Promise<void> {
    for (let at: Source | undefined = parent; at?.title; at = this.nextUnder(parent, at))
      await this.load([this.after(at) ?? at]);
  }

  /** With no subject, the sources that are about no entity. */
  sourcesOf(subject?: Subject): Source[] {
    return subject?.range ? this.outline.sourcesOf(subject) : (this.sourcesByEntity.get(subject) ?? []);
  }

  /** Whether the source is indexed under the term. Unlike `termsOf`, this does not need the source's text. */
  hasTerm(source: Source, term: string): boolean {
    let found = false;
    this.index.visit(term, () => (found = true), this.unitsOf(source));
    return found;
  }

  /** The terms of all of a source's units. */
  termsOf(source: Source): ViewTerms {
    const all = this.unitsOf(source).map((number) => this.termsOfUnit(this.units[number] as Unit));
    const [first, second] = all as [ViewTerms, ViewTerms?];
    if (!second) return first;
    return {
      ...first,
      body: all.flatMap(({ body }) => body),
      all: new Set(all.flatMap((each) => [...each.all])),
    };
  }

  termsOfUnit(unit: Unit): ViewTerms {
    let terms = this.viewTerms.get(unit);
    if (!terms) {
      const { language } = this;
      const { source } = unit;
      const { titles, body, context } = viewsOf(unit, language);
      const setOf = (words: Word[]): Set<string> =>
        new Set(termsOf(words, language, (stem) => this.index.terms.occurs(stem)));
      const views = { titles: titles.map(setOf), body: body.map(setOf), context: setOf(context) };
      const opensAsking = ([first]: Word[]): boolean =>
        language.is('auxiliaries', first) || language.is('questionWords', first);
      const answersQuestion =
        !source.fact && (!!questionOf(source) || !!source.phrasings?.length || titles.some(opensAsking));
      const all = new Set([...views.titles, views.context, ...views.body].flatMap((view) => [...view]));
      this.viewTerms.set(unit, (terms = { ...views, all, answersQuestion }));
    }
    return terms;
  }
}

export async function openKnowledge(json: unknown): Promise<Knowledge> {
  const bundle = checkBundle(json);
  return new Knowledge(bundle, await loadLanguage(bundle.settings.language));
}
