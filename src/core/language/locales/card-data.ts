import type { PhraseList, WordList } from './language-data.ts';

/** The parts of a site's card, which `scout.yaml` may set. */
export const FACET_NAMES = [
  ...['description', 'offerings', 'address', 'hours', 'prices', 'contact', 'phone', 'links', 'people'],
  ...[
    'position',
    'experience',
    'skills',
    'education',
    'projects',
    'posts',
    'cv',
    'availability',
    'seeking',
    'gaps',
    'interests',
  ],
] as const;
export type FacetName = (typeof FACET_NAMES)[number];

export interface FacetWords {
  /** How visitors ask for it. `@` is the owner, by name or by pronoun. */
  cues: PhraseList;
  /** Cues that mean this only where the owner is a person. */
  personalCues?: PhraseList;
  /** How sites head it, best first. */
  headings?: PhraseList;
  /** How a sentence says it. */
  says?: PhraseList;
}

/**
 * The words by which a site's card is found and asked for. Only a build reads them: a bundle holds just the cues of
 * what its site has.
 */
export interface CardData {
  /** The names of the pages that speak of the owner. */
  ownPages: PhraseList;
  /** How a sentence opens that says what the site is. */
  definitions: PhraseList;
  /** The words of a street's name. */
  streets: PhraseList;
  /** A sentence with one of these verbs, and a name after one of these prepositions, says where the owner is. */
  home?: [verbs: PhraseList, prepositions: PhraseList];
  /** The endings that make a pet name of a first name. */
  diminutives: string[];
  /** Asks for a summary: the description, and the start of what the owner has done or offers. */
  brief: PhraseList;
  /** Questions to suggest, best first, of which those that the site answers are kept. `{name}` is the owner's. */
  suggestions: Record<'person' | 'organisation', [FacetName, string][]>;
  /** Kinds of skill: how a visitor names each, and the things that are of it. */
  skills?: [names: PhraseList, members: WordList][];
  facets: Partial<Record<FacetName, FacetWords>>;
}
