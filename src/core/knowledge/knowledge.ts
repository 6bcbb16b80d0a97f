import { loadLanguage, type Language } from '../language/language.ts';
import type { Word } from '../language/words.ts';
import { PATH_SEPARATOR } from './blocks.ts';
import { Bm25 } from './bm25.ts';
import { checkBundle, type Bundle } from './bundle.ts';
import { Graph } from './graph.ts';
import { Names } from './names.ts';
import type { Entity } from './schema.ts';
import type { Settings } from './settings.ts';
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

/** What to fetch in one batch, so that look-ups do not discover the missing shards one at a time. */
export interface PrefetchRequest {
  /** Terms whose document frequency is needed. */
  counts?: string[];
  postings?: string[] | 'all';
  units?: number[];
}

/** A package's contents, whether they came whole or are fetched in shards. */
export interface Contents extends Pick<Bundle, 'settings' | 'entities'> {
  sources: Source[];
  index: Bm25;
  isMostlyEntries: boolean;
  /** The package's words that start with this letter, commonest first. */
  wordsFrom(initial: string): string[];
  prefetch(wanted: PrefetchRequest): Promise<void>;
  /** Runs `work`, fetching any shard that it lacks and running it again. So `work` must have no side effects. */
  withShards<Result>(work: () => Promise<Result>): Promise<Result>;
}

function wholeContents({ settings, entities, passages, index, vocabulary }: Bundle, language: Language): Contents {
  const sources = listSources(entities, passages, language);
  const entries = sources.filter((source) => source.fact ?? (!source.cuts && (questionOf(source) ?? source.phrasings)));
  return {
    ...{ settings, entities, sources },
    index: new Bm25(index),
    isMostlyEntries: entries.length * 2 > index.lengths.length,
    wordsFrom: (initial) => vocabulary.filter((word) => word[0] === initial),
    prefetch: () => Promise.resolve(),
    withShards: (work) => work(),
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

  private readonly entitiesById: Map<string, Entity>;
  private readonly firstUnits = new Map<Source, number>();
  private sourcesById?: Map<string, Source>;
  private readonly sourcesByEntity = new Map<Entity | undefined, Source[]>();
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
    this.names = new Names(this.entities, this.units, this.index, language);
    this.entitiesById = new Map(this.entities.map((entity) => [entity.id, entity]));
    this.units.forEach(({ source, from }, number) => from === 0 && this.firstUnits.set(source, number));
    for (const source of this.sources) {
      const siblings = this.sourcesByEntity.get(source.entity);
      if (siblings) siblings.push(source);
      else this.sourcesByEntity.set(source.entity, [source]);
    }
  }

  entity(id: string | undefined): Entity | undefined {
    return id === undefined ? undefined : this.entitiesById.get(id);
  }

  /** Ids that the package no longer has are left out: a stored conversation can be older than the build. */
  entitiesOf(ids: readonly string[]): Entity[] {
    return ids.flatMap((id) => this.entity(id) ?? []);
  }

  /** In a sharded package this needs every text shard. */
  source(id: string): Source | undefined {
    return (this.sourcesById ??= new Map(this.sources.map((source) => [source.id, source]))).get(id);
  }

  /** The numbers of a source's units, in order. */
  unitsOf(source: Source): number[] {
    const own = this.firstUnits.has(source) ? source : this.source(source.id);
    const first = own && this.firstUnits.get(own);
    return first === undefined ? [] : [first, ...(own?.cuts ?? []).map((_, at) => first + at + 1)];
  }

  /** The sections directly under a passage's heading, which follow it on its page. */
  subsectionsOf(source: Source): Source[] {
    const pageOf = ({ url }: Source): string | undefined => url?.split('#')[0];
    const within = `${source.title}${PATH_SEPARATOR}`;
    const found: Source[] = [];
    for (let at = (this.unitsOf(source).at(-1) ?? Infinity) + 1; at < this.units.length; at++) {
      const { source: next, from } = this.units[at] as Unit;
      if (!next.title?.startsWith(within) || pageOf(next) !== pageOf(source)) break;
      if (from === 0 && !next.title.slice(within.length).includes(PATH_SEPARATOR)) found.push(next);
    }
    return found;
  }

  /** With no entity, the sources about the whole site. */
  sourcesOf(entity?: Entity): Source[] {
    return this.sourcesByEntity.get(entity) ?? [];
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
