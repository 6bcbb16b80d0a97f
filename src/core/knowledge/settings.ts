import type { FacetName } from '../language/locales/card-data.ts';

export const TOOL_NAMES = ['search', 'get', 'compare', 'list', 'match', 'evidence', 'brief', 'profile'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const ENGLISH_MODELS = { encoder: 'Xenova/all-MiniLM-L6-v2', reranker: 'cross-encoder/ms-marco-MiniLM-L6-v2' };

export interface ModelChoices {
  /** Names from the model catalogue, or `none`. The defaults are the catalogue's. */
  webgpu?: string;
  cpu?: string;
  /** `none` turns the element's `endpoint` off. The gateway chooses its own models. */
  hosted?: string;
  /** A hub repository with an ONNX sentence encoder. Absent if the package has none. */
  encoder?: string;
  /** A hub repository with an ONNX cross-encoder. */
  reranker?: string;
  /** The two search models load without asking, unless the visitor has asked to save data. */
  autoload?: boolean;
}

/** A model's wording that the owner has approved, for one statement. */
export interface Reviewed {
  /** The statement as it would be quoted, and the ids of its sources. */
  replaces: string;
  sources: string[];
  text: string;
}

/** The card in `scout.yaml`. A facet is a passage's id, a part of the outline, the owner's own words, or `none`. */
export interface CardChoices extends Partial<Record<FacetName, string>> {
  kind?: 'person' | 'organisation';
  aliases?: string[];
  timezone?: string;
}

/** What only the build needs of `scout.yaml`. None of it enters the bundle. */
export interface BuildSettings {
  exclude: string[];
  /** Files of an imported folder that are published although its site does not publish them. */
  include: string[];
  /** The ids of sources that look like secrets but are meant to be published. */
  public: string[];
  /** Where the documents in the package's folder are published. */
  base?: string;
  card: CardChoices;
}

/** The owner's choices: `scout.yaml` with its defaults filled in, and the wording that they have approved. */
export interface Settings {
  name: string;
  language: string;
  persona: { voice: 'we' | 'i' | 'third'; greeting?: string; subject?: string };
  contact?: { text: string; url?: string };
  suggestions: string[];
  /** In a bundle, each topic is the digests of its words: see `concealTopic`. */
  private: string[];
  never: string[];
  /** Strongest first. */
  strengths: string[];
  tools: ToolName[];
  /** False if no answer is to be labelled yes or no. */
  verdicts?: boolean;
  models: ModelChoices;
  /** Seconds from a question's arrival to its answer. */
  deadline: number;
  reviewed?: Reviewed[];
  /** Questions that the owner has said the package does not answer. */
  declined?: string[];
  /** Questions that the owner has said a source answers, each with that source's number. */
  corrected?: [question: string, source: number][];
  /** The types of entity that the site may have more of than the package lists. */
  partial?: string[];
}
