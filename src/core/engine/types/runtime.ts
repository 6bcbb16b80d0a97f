export type RuntimeName = 'webgpu' | 'hosted' | 'cpu';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface CompletionRequest {
  messages: Message[];
  /** The forced start of the reply, with no trailing space. May be empty. */
  opening: string;
  maxTokens: number;
  signal: AbortSignal;
  /** Gets the whole reply so far, opening included, each time that it grows. */
  onText?: (text: string) => void;
}

export interface Completion {
  /** The whole reply. It starts with the opening wherever the runtime can force one. */
  text: string;
  finish: 'stop' | 'length' | 'abort';
  /** Absent where the runtime did not report them, as after an abort. */
  promptTokens?: number;
  completionTokens?: number;
}

/** Tokens a second. */
export interface Speed {
  prefill: number;
  decode: number;
}

/** A loaded model. */
export interface Runtime {
  readonly name: RuntimeName;
  readonly model: string;
  /** As last measured; absent until there has been something to measure. */
  readonly speed?: Speed;
  /** It has passed the reading test. Otherwise it only words what the plan has settled, in the source's words. */
  reads?: boolean;
  /** Resolves with `finish: 'abort'` once the signal has stopped the model. Rejects only when the runtime fails. */
  complete(request: CompletionRequest): Promise<Completion>;
  dispose(): Promise<void>;
}

/** Turns texts into unit vectors whose dot product says how close their meanings are. */
export interface Encoder {
  /** The model's name on the hub. */
  readonly name: string;
  encode(texts: string[]): Promise<Float32Array[]>;
}

/**
 * A cross-encoder: it reads a question and a text together, which is slower than comparing vectors but more accurate.
 */
export interface Reranker {
  /** The model's name on the hub. */
  readonly name: string;
  /** The log-odds that the text answers the question. */
  score(question: string, text: string): Promise<number>;
}
