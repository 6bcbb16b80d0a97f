import type { ShortAnswer } from '../compose/judge.ts';
import type { Composition } from '../compose/ladder.ts';
import type { Memory } from '../remember/memory.ts';
import type { Answer, Stance } from '../types/answer.ts';

/** The first part of each route's path. A change that an older element could not follow takes a new one. */
export const PROTOCOL = 'v1';
export const EARLIER_QUESTIONS = 4;

/** The reply to `POST /v1/token`. Times are seconds from now, so that no two clocks have to agree. */
export interface TokenResponse {
  token: string;
  wait: number;
  expires: number;
  /** How long an answer may take. */
  deadline: number;
  wholeSite: boolean;
  /** The topic gate is on, so the client should send the preceding questions too. */
  gate: boolean;
}

/** What the gateway is told of the browser's plan. It can only choose among the package's own words. */
export interface PlanOutline {
  question: string;
  about?: string;
  memory?: Memory;
  /** A verdict stands only if the gateway's own plan has it too. */
  stance: Stance;
  sources: string[];
  /** The sections to read, best first: each source's segments from `from` up to, but not including, `to`. */
  excerpts: { id: string; from: number; to: number }[];
  /** The question before, if this one follows on from it. */
  follows?: string;
}

/** The body of `POST /v1/answer`. */
export interface AnswerRequest extends PlanOutline {
  /** The hash in the bundle's file name. */
  build: string;
  earlier?: string[];
}

/** With neither a composition nor a whole answer, the visitor keeps the quote. */
export interface AnswerResponse extends Omit<Composition, 'short'> {
  /** The short answer, if there is one. */
  wordings: ShortAnswer[];
  /** From whole-site mode, where there is no contract. */
  whole?: Pick<Answer, 'text' | 'stance' | 'kind' | 'sources' | 'parts'>;
  attempts: number;
  model?: string;
  /** The time was up before the models were done. */
  late?: boolean;
}

export type RefusalCode =
  | 'origin'
  | 'too-large'
  | 'bad-request'
  | 'token'
  | 'too-soon'
  | 'build'
  | 'plan'
  | 'refused'
  | 'off-topic'
  | 'busy'
  | 'quota'
  | 'unavailable'
  | 'not-found';

export interface ErrorResponse {
  error: { code: RefusalCode; message: string };
}

/** A build is known by the hash in its bundle's file name. */
export function buildOf(bundleFile: string): string {
  return /([\da-f]+)\.\w+$/.exec(bundleFile)?.[1] ?? '';
}
