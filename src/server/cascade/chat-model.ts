import { estimateTokens } from '../../core/engine/compose/prompt.ts';
import type { Message } from '../../core/engine/types/runtime.ts';
import type { Tokens } from '../gateway/ledger/price.ts';
import type { CallBudget } from './call-budget.ts';

/** What a model is asked. */
export interface Prompt {
  messages: Message[];
  maxTokens: number;
  /** OpenAI's `response_format`. */
  format?: object;
}

/** What a prompt asks, its instructions and examples aside. */
export const askedIn = ({ messages }: Pick<Prompt, 'messages'>): string => messages.at(-1)?.content ?? '';

export const tokensIn = ({ messages }: Pick<Prompt, 'messages'>): number =>
  estimateTokens(messages.map(({ content }) => content).join('\n'));

export interface ChatRequest extends Prompt {
  task: string;
  /** One of a student's several tries, which are to differ where it is unsure. */
  isSample?: boolean;
  signal: AbortSignal;
}

export interface ModelReply {
  text: string;
  model: string;
  tokens: Tokens;
  /** It ran out of tokens. */
  cut: boolean;
  /** The mean over its tokens. */
  logProbability?: number;
}

/** A model as the cascade sees it, whether real or simulated. */
export interface ChatModel {
  readonly model: string;
  /** What a call of this size would cost, in micro-dollars. */
  price(tokens: Tokens): number;
  /** Rejects with a Refusal. Every call goes on the tab, whether or not it failed. */
  speak(turn: ChatRequest, tab: CallBudget): Promise<ModelReply>;
}

/** A model's name means other weights on another server. */
export interface StudentName {
  server: string;
  model: string;
}

export type Student = ChatModel & StudentName;

/** The models of one request. */
export interface CascadeModels {
  teacher: ChatModel;
  /** The configured student, or another model on its server. */
  student(model?: string): Student | undefined;
  fallback?: Student;
}
