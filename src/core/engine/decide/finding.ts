import type { Subject } from '../../knowledge/outline.ts';
import type { ToolName } from '../../knowledge/settings.ts';
import type { Statement } from '../contract/contract.ts';
import type { Search, SearchRequest } from '../find/search.ts';
import type { Reranking } from '../rerank/rerank.ts';
import type { Stance, Table } from '../types/answer.ts';
import type { Confidence } from './confidence.ts';

/** What a tool found. */
export interface Finding {
  stance: Stance;
  subjects: Subject[];
  statements: Statement[];
  table?: Table;
  /** What was asked for and is not on the site. */
  absent?: string[];
  /** The subjects that the answer lists or offers, which "the second one" can then mean. */
  shown?: Subject[];
  /** On `unknown`, the sections that may help. */
  related?: Statement[];
  /** Where search decided: the best sections, for a model that reads. */
  sections?: Statement[];
  /** Where the confidence decided: the candidates in their final order, and how sure the first was. */
  search?: Search;
  confidence?: Confidence;
  /** What decided: a tool, the search, the near-miss check, or the owner's own phrasing or refusal of this question. */
  cause?: ToolName | 'near-miss' | 'phrasing' | 'declined';
}

/** Everything that a tool may look at. */
export interface ToolRequest extends SearchRequest {
  reranking?: Reranking;
  now: Date;
  search: Search;
}

/** A tool returns nothing when the question is not one of its kind. */
export type Tool = (request: ToolRequest) => Finding | undefined | Promise<Finding | undefined>;
