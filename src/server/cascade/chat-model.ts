import { estimateTokens } from '../../core/engine/compose/prompt.ts';
import type { Message } from '../../core/engine/types/runtime.ts';
import type { Tokens } from '../gateway/ledger/usage.ts';
import type { CallBudget } from './call-budget.ts';

/** What a model is asked. */
export interface Prompt {
  messages: Message[];
  maxTokens: number;
  /** OpenAI's `response_format`. */
  format?: object;
}

/** A prompt's last message: the input, without the instructions and examples. */
export const lastMessageOf = ({ messages }: Pick<Prompt, 'messages'>): string => messages.at(-1)?.content ?? '';

export const tokensIn = ({ messages }: Pick<Prompt, 'messages'>): number =>
  estimateTokens(messages.map(({ content }) => content).join('\n'));

export interface ChatRequest extends Prompt {
  task: string;
  /** One of several samples from a student, drawn at a temperature above 0 so that they differ where it is unsure. */
  isSample?: boolean;
  signal: AbortSignal;
}

export interface ModelReply {
  text: string;
  model: string;
  tokens: Tokens;
  /** It ran out of tokens. */
  cut: boolean;
  /** The mean log probability of the reply's tokens. */
  logProbability?: number;
}

/** A model as the cascade sees it, whether real or simulated. */
export interface ChatModel {
  readonly model: string;
  /** What a call of this size would cost, in micro-dollars. */
  price(tokens: Tokens): number;
  /** Rejects with a Refusal. Every call is charged to the budget, even if it fails. */
  complete(request: ChatRequest, budget: CallBudget): Promise<ModelReply>;
}

/** Identifies a student. The server is included, since the same model name can mean different weights elsewhere. */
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
