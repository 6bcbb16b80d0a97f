import { loadLanguage, type Language } from '../language/language.ts';
import type { Word } from '../language/words.ts';
import { Bm25 } from './bm25.ts';
import { checkBundle, type Bundle } from './bundle.ts';
import { Graph } from './graph.ts';
import { Names } from './names.ts';
import type { Entity } from './schema.ts';
import type { Settings } from './settings.ts';
import { listSources, type Source } from './sources.ts';
import { termsOf, viewsOf } from './views.ts';

/** A source's views as sets of index terms. */
export interface ViewTerms {
  asked: Set<string>[];
  told: Set<string>[];
  all: Set<string>;
  /** Its title or phrasings are questions, and not just a heading. */
  answersQuestion: boolean;
}

/** A bundle, opened for look-up. */
export class Knowledge {
  readonly settings: Settings;
  readonly entities: Entity[];
  /** A source's place here is its number in the index and among the vectors. */
  readonly sources: Source[];
  /** The sources that have a strength. */
  readonly graded: Source[];
  readonly passageCount: number;
  readonly vocabulary: string[];
  readonly index: Bm25;
  readonly graph: Graph;
  readonly names: Names;

  private readonly entitiesById: Map<string, Entity>;
  private readonly numbersById: Map<string, number>;
  private readonly sourcesByEntity = new Map<Entity | undefined, Source[]>();
  private readonly viewTerms = new Map<Source, ViewTerms>();

  constructor(
    bundle: Bundle,
    readonly language: Language,
  ) {
    this.settings = bundle.settings;
    this.entities = bundle.entities;
    this.vocabulary = bundle.vocabulary;
    this.sources = listSources(bundle.entities, bundle.passages, language);
    this.graded = this.sources.filter(({ strength }) => strength);
    this.passageCount = bundle.passages.length;
    this.index = new Bm25(bundle.index);
    this.graph = new Graph(this.entities, this.sources);
    this.names = new Names(this.entities, this.sources, this.index, language);
    this.entitiesById = new Map(this.entities.map((entity) => [entity.id, entity]));
    this.numbersById = new Map(this.sources.map((source, number) => [source.id, number]));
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

  source(id: string): Source | undefined {
    return this.sources[this.numbersById.get(id) ?? -1];
  }

  numberOf(source: Source): number {
    return this.numbersById.get(source.id) ?? -1;
  }

  /** With no entity, the sources about the whole site. */
  sourcesOf(entity?: Entity): Source[] {
    return this.sourcesByEntity.get(entity) ?? [];
  }

  /** Whether the source is indexed under the term. Unlike `termsOf`, this does not have to read it. */
  holds(source: Source, term: string): boolean {
    let found = false;
    this.index.visit(term, () => (found = true), [this.numberOf(source)]);
    return found;
  }

  termsOf(source: Source): ViewTerms {
    let terms = this.viewTerms.get(source);
    if (!terms) {
      const { asked, told } = viewsOf(source, this.language);
      const sets = (views: typeof asked): Set<string>[] =>
        views.map((words) => new Set(termsOf(words, this.language, (stem) => this.index.has(stem))));
      const views = { asked: sets(asked), told: sets(told) };
      const opensAsking = ([first]: Word[]): boolean =>
        this.language.is('auxiliaries', first) || this.language.is('questionWords', first);
      const answersQuestion =
        !source.fact && (/[?？]/.test(source.title ?? '') || !!source.phrasings?.length || asked.some(opensAsking));
      const all = new Set([...views.asked, ...views.told].flatMap((view) => [...view]));
      this.viewTerms.set(source, (terms = { ...views, all, answersQuestion }));
    }
    return terms;
  }
}

export async function openKnowledge(json: unknown): Promise<Knowledge> {
  const bundle = checkBundle(json);
  return new Knowledge(bundle, await loadLanguage(bundle.settings.language));
}
