/** A site's outline and card, as a bundle holds them. */
import type { Entity } from './schema.ts';

/** A page, a section or a folder of pages. */
export interface OutlineEntry extends Pick<Entity, 'id' | 'name'> {
  /** What a visitor may call it. None where its heading is not its own, as "Overview" is not. */
  aliases: string[];
  /** Its passages, by their numbers: from the first up to the second. A folder's are those of its index page. */
  range: [number, number];
  /** Where it is a list: the ids of a folder's pages, or of the sections under a heading. */
  members?: string[];
  /** One of a kind of things, such as a project or a job. Its sections are about it, and are no topics of their own. */
  isItem?: boolean;
}

/** One thing that visitors ask of any site, such as its address, and where this site says it. */
export interface Facet {
  name: string;
  /** A `PhraseList`, in which `@` stands for the owner. */
  cues: string[];
  /** The ids of the subjects that answer it for the owner. */
  subjects: string[];
  /** The segment that says it, in the first subject's first passage. */
  marked?: number;
  /** The numbers of the passages that answer it for their own page, as a project's "Built with" does. */
  sections: number[];
}

/** What the site says of its owner. */
export interface Card {
  isPerson: boolean;
  /** The owner's other names. */
  aliases: string[];
  timezone?: string;
  /** The numbers of the passages on the owner's own pages: home, about, contact, a CV. */
  passages: number[];
  facets: Facet[];
  /** For a person, the kinds of skill: cues that name each, and a list of the things that are of it. */
  skills?: [names: string[], members: string][];
}

export interface OutlineData {
  subjects: OutlineEntry[];
  card: Card;
}
