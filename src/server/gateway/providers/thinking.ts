/** A reply without its `<think>` blocks, of which the last may be cut off and the first opened by the chat template. */
export function withoutThinking(text: string): string {
  return text
    .replace(/<think(?:ing)?>[^]*?(?:<\/think(?:ing)?>|$)/gi, '')
    .replace(/^[^]*<\/think(?:ing)?>/i, '')
    .trim();
}
