import type { Message } from '../runtime.ts';

/** Servers agree on neither grammars nor prefills, so the opening is only asked for, in as few tokens as will do. */
export function askForOpening(messages: Message[], opening: string): Message[] {
  const last = messages.at(-1);
  if (!opening || !last) return messages;
  return messages.with(-1, { ...last, content: `${last.content} Start with "${opening}"` });
}
