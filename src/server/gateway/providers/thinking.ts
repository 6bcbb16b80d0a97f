/**
 * Strips `<think>` blocks. The last may lack its closing tag (the reply was cut off), and the first its opening tag
 * (the chat template wrote it).
 */
export function withoutThinking(text: string): string {
  return text
    .replace(/<think(?:ing)?>[^]*?(?:<\/think(?:ing)?>|$)/gi, '')
    .replace(/^[^]*<\/think(?:ing)?>/i, '')
    .trim();
}
