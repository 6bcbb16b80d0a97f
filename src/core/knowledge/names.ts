import type { Language } from '../language/language.ts';
import type { Span } from '../language/phrases.ts';
import { editDistance } from '../language/text/distance.ts';
import { unique } from '../language/text/text.ts';
import { readWords, type Word } from '../language/words.ts';
import type { Bm25 } from './bm25.ts';
import type { Entity } from './schema.ts';
import type { Unit } from './units.ts';

export interface Mention extends Span {
  /** More than one where the words fit several equally well. */
  entities: Entity[];
  /** The share of the name's weight that the words match: 1 for the whole name, spelt correctly. */
  share: number;
  /** Only part of the name matched, in words that are common in other entities' sources, so it may be no mention. */
  ordinary: boolean;
}

interface Name {
  entity: Entity;
  words: Word[];
  weights: number[];
  /** The stem of each word joined to the next, so that "checkin" matches "Check In". */
  joined: string[];
  /** Every normalised word, stem and joined stem of the name, for a quick test before matching. */
  forms: Set<string>;
}

interface Match extends Span {
  entity: Entity;
  share: number;
  weight: number;
  ordinary: boolean;
}

const TYPO_WEIGHT = 0.85;
const MIN_SHARE = 0.3;
/** A word is common if the sources of at least this many other entities use it. */
const COMMON_WORD_ENTITIES = 3;
const SHORT_STOP_WORD_LENGTH = 3;
/** A mention with at least this `share` clearly names its entity: the omitted words are taken as description. */
export const CLEAR_SHARE = 0.7;

/** Finds entities by name or alias: whole, in part, misspelt, or with other spacing. */
export class Names {
  private readonly byStem = new Map<string, Name[]>();
  private readonly byInitial = new Map<string, Word[]>();
  private readonly byType = new Map<string, Entity[]>();
  private readonly entityCounts = new Map<string, number>();
  private readonly common = new Map<string, boolean>();

  constructor(
    entities: Entity[],
    private readonly units: Unit[],
    private readonly index: Bm25,
    private readonly language: Language,
    private readonly givenCommon?: string[],
  ) {
    const names = entities.flatMap((entity) =>
      [entity.name, ...(entity.aliases ?? [])].map((text): Name => {
        const words = readWords(text, language);
        const joined = words.slice(1).map(({ norm }, at) => language.stem(words[at]?.norm + norm));
        const forms = new Set([...words.flatMap(({ norm, stem }) => [norm, stem]), ...joined]);
        return { entity, words, weights: [], joined, forms };
      }),
    );
    const add = <Value>(map: Map<string, Value[]>, key: string, value: Value): void => {
      const values = map.get(key);
      if (!values) map.set(key, [value]);
      else if (values.at(-1) !== value) values.push(value);
    };
    for (const entity of entities) if (entity.type) add(this.byType, this.typeKey(entity.type), entity);
    for (const name of names) {
      const keys = name.words.some((word) => !word.stop) ? name.words.filter((word) => !word.stop) : name.words;
      for (const word of keys) {
        if (!this.byStem.has(word.stem)) add(this.byInitial, word.norm.charAt(0), word);
        add(this.byStem, word.stem, name);
      }
      if (name.joined[0]) add(this.byStem, name.joined[0], name);
    }
    for (const name of names) name.weights = name.words.map((word) => this.weightOf(word));
  }

  has(stem: string): boolean {
    return this.byStem.has(stem) || this.byType.has(stem);
  }

  /** The entities of the type that this stem names. A type is keyed by its last word: "day trip" by "trip". */
  ofType(stem: string): Entity[] {
    return this.byType.get(stem) ?? [];
  }

  typeKey(type: string): string {
    return readWords(type, this.language).at(-1)?.stem ?? type;
  }

  /** Mentions that do not overlap, in the order of the words. */
  find(words: readonly Word[]): Mention[] {
    const spellings = words.map((word) => this.spellings(word));
    const pairs = words.map((word, at) => word.norm + (words[at + 1]?.norm ?? ''));
    const stems = [...spellings.flatMap((each) => [...each.keys()]), ...pairs.map((pair) => this.language.stem(pair))];
    const formsAt = words.map(({ norm }, at) => [norm, pairs[at] ?? '', ...(spellings[at]?.keys() ?? [])]);
    const matches: Match[] = [];
    for (const name of unique(stems.flatMap((stem) => this.byStem.get(stem) ?? []))) {
      formsAt.forEach((forms, from) => {
        const match = forms.some((form) => name.forms.has(form)) && this.match(name, words, spellings, from);
        if (match) matches.push(match);
      });
    }
    matches.sort((a, b) => b.weight - a.weight || b.share - a.share);

    const mentions: (Mention & { weight: number })[] = [];
    for (const { entity, ...match } of matches) {
      const overlapping = mentions.find((other) => match.from < other.to && other.from < match.to);
      if (!overlapping) mentions.push({ ...match, entities: [entity] });
      else if (
        overlapping.weight - match.weight < 1e-9 &&
        (overlapping.share < CLEAR_SHARE || overlapping.share - match.share < 0.05)
      ) {
        overlapping.entities = unique([...overlapping.entities, entity]);
      }
    }
    return mentions.sort((a, b) => a.from - b.from);
  }

  /** The entities with a name of two or more content words, all of which are among `stems`, in any order. */
  namedWithin(stems: ReadonlySet<string>): { entity: Entity; stems: string[] }[] {
    return unique([...stems].flatMap((stem) => this.byStem.get(stem) ?? []))
      .map(({ entity, words }) => ({ entity, stems: words.filter(({ stop }) => !stop).map(({ stem }) => stem) }))
      .filter((name) => name.stems.length > 1 && name.stems.every((stem) => stems.has(stem)))
      .filter(({ entity }, at, all) => all.findIndex((other) => other.entity === entity) === at);
  }

  /** The entities whose name and aliases, taken together, contain one stem from each group. */
  namedAcrossAliases(groups: string[][]): Entity[] {
    const [first = [], ...others] = groups.map((stems) =>
      stems.flatMap((stem) => this.byStem.get(stem) ?? []).map(({ entity }) => entity),
    );
    return unique(first).filter((entity) => others.every((entities) => entities.includes(entity)));
  }

  /** Like an idf: a word weighs less the more entities have it in their names, and little if it names a type. */
  private weightOf(word: Word): number {
    if (word.stop) return word.norm.length > SHORT_STOP_WORD_LENGTH ? 0.5 : 0.05;
    let entityCount = this.entityCounts.get(word.stem);
    entityCount ??= unique(this.byStem.get(word.stem)?.map((name) => name.entity) ?? []).length;
    this.entityCounts.set(word.stem, entityCount);
    return (this.byType.has(word.stem) ? 0.3 : 1) / Math.sqrt(entityCount || 1);
  }

  get commonWords(): string[] {
    return [...this.byStem.keys()].filter((stem) => this.isCommon(stem));
  }

  private isCommon(stem: string): boolean {
    if (!this.byStem.has(stem)) return false;
    let common = this.givenCommon?.includes(stem) ?? this.common.get(stem);
    if (common === undefined) {
      const users = new Set<Entity | undefined>();
      this.index.visit(stem, (number) => users.add(this.units[number]?.source.entity));
      for (const { entity } of this.byStem.get(stem) ?? []) users.delete(entity);
      this.common.set(stem, (common = users.size >= COMMON_WORD_ENTITIES));
    }
    return common;
  }

  /** The stems of the name words that this word could be, each with a confidence: 1 if exact, less for a typo. */
  private spellings(word: Word): Map<string, number> {
    const found = new Map([[word.stem, 1]]);
    if (word.stop || word.norm.length < 4 || this.byStem.has(word.stem)) return found;
    const limit = word.norm.length >= 8 ? 2 : 1;
    for (const other of this.byInitial.get(word.norm.charAt(0)) ?? []) {
      if (other.norm.length >= 4 && editDistance(word.norm, other.norm, limit) <= limit)
        found.set(other.stem, TYPO_WEIGHT);
    }
    return found;
  }

  /** Aligns the name with the words, starting at `from`. The name's words may be skipped; the text's may not. */
  private match(name: Name, words: readonly Word[], spellings: Map<string, number>[], from: number): Match | undefined {
    const matched: { word: Word; part: number; confidence: number }[] = [];
    let at = from;
    let next = 0;
    let to = from;
    for (let word = words[at]; word && next < name.words.length; word = words[at]) {
      if (at > from && /[!?;\n]/.test(word.before)) break;
      const pair = word.norm + (words[at + 1]?.norm ?? ' ');
      const { norm, stem, stop } = word;
      const asOne = (part: number): boolean => name.words[part]?.norm === pair;
      const asTwo = (part: number): boolean => name.joined[part] === stem;
      const alike = (part: number): number =>
        stop ? Number(name.words[part]?.norm === norm) : (spellings[at]?.get(name.words[part]?.stem ?? '') ?? 0);
      const part = name.words.findIndex(
        (_, place) => place >= next && (!stop || place === next) && (alike(place) > 0 || asOne(place) || asTwo(place)),
      );
      if (part < 0) {
        // "&" is often typed as a word.
        if (at === from || !this.language.is('and', word) || !name.words[next]?.before.includes('&')) break;
        at++;
        continue;
      }
      const [parts, step] = asOne(part) ? [1, 2] : [alike(part) ? 1 : 2, 1];
      for (let each = part; each < part + parts; each++)
        matched.push({ word, part: each, confidence: step > 1 ? 1 : alike(part) || 1 });
      next = part + parts;
      at = at + step;
      if (!stop || step > 1 || next === name.words.length) to = at;
    }
    if (to === from) return undefined;

    const total = name.weights.reduce((sum, weight) => sum + weight, 0);
    const weight = matched.reduce((sum, { part, confidence }) => sum + (name.weights[part] ?? 0) * confidence, 0);
    const content = matched.filter(({ word }) => !word.stop);
    const isWhole = name.words.every((word, part) =>
      word.norm.length <= SHORT_STOP_WORD_LENGTH && word.stop
        ? true
        : matched.some((each) => each.part === part && each.confidence === 1),
    );
    const isCapitalised = content.filter(({ word }) => word.name).length > 1;
    const ordinary = !isWhole && !isCapitalised && content.every(({ word }) => this.isCommon(word.stem));
    const match = { entity: name.entity, from, to, weight, ordinary, share: weight / total };
    return this.isCredible(name, matched, match.share) ? match : undefined;
  }

  /** Rejects chance matches on ordinary words: "free parking" does not mention "Free Spirit Park". */
  private isCredible(name: Name, matched: { word: Word; part: number; confidence: number }[], share: number): boolean {
    const content = matched.filter(({ part }) => !name.words[part]?.stop);
    const whole = content.length === name.words.filter((word) => !word.stop).length;
    if (content.length === 0) return whole && share > 0.99 && matched.some(({ word }) => /^\p{Lu}/u.test(word.text));

    const isOrdinary = ({ stem }: Word): boolean => this.language.isLight(stem) || this.byType.has(stem);
    const distinctive = content.filter(({ word }) => !isOrdinary(word) && !/^\d/.test(word.norm));
    const [only] = content;
    if (content.length === 1 && only) {
      const { word, confidence, part } = only;
      // A single word is not treated as a typo if it is in the index, is short, or is all capitals.
      const isUnlikelyTypo = this.index.has(word.stem) || word.norm.length < 5 || /^\p{Lu}+$/u.test(word.text);
      if (confidence < 1 && isUnlikelyTypo) return false;
      if (whole) return !this.language.isLight(word.stem) || word.name || this.byType.has(word.stem);
      if (!word.name && word.norm !== name.words[part]?.norm && this.index.has(word.stem)) return false;
    }
    return whole || (distinctive.length > 0 && share >= MIN_SHARE);
  }
}
