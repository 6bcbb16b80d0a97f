/** `scout-assistant/engine`: the path of a question, for any JavaScript host. */
export { compile } from '../knowledge/compile.ts';
export { openKnowledge, type Knowledge } from '../knowledge/knowledge.ts';
export { takeReadingTest } from './compose/reading-test.ts';
export { Scout, type Asked, type AskOptions } from './scout.ts';
export type { Bundle } from '../knowledge/bundle.ts';
export type { Answer, Kind, Stance } from './types/answer.ts';
export type { Block } from '../knowledge/blocks.ts';
export type { Memory } from './remember/memory.ts';
export type { Completion, CompletionRequest, Encoder, Reranker, Runtime } from './types/runtime.ts';
