import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { ChatAct } from '../../language/locales/language-data.ts';
import { outside } from '../../language/phrases.ts';
import { readWords } from '../../language/words.ts';
import { keyWords } from './question.ts';

/** In order of priority: "ok, that's useless" is frustration, not assent. */
const ACTS: ChatAct[] = ['misunderstood', 'frustration', 'identity', 'farewell', 'thanks', 'greeting', 'assent'];

export const isComplaint = (act: ChatAct): boolean => act === 'frustration' || act === 'misunderstood';

/** The kind of small talk that a message is, or undefined if it asks something. */
export function readChat(message: string, { language, index, names, outline }: Knowledge): ChatAct | undefined {
  const words = readWords(message, language);
  const act = ACTS.find((name) => language.chat[name].test(words));
  if (!act || language.cues.failed.test(words)) return undefined;
  const chatSpans = ACTS.flatMap((name) => language.chat[name].find(words));
  const rest = outside(words, [...chatSpans, ...language.cues.chatter.find(words)]);
  // Complaints are wordy, so leftover words alone do not make a question: "useless, where is the parking?" is one, and
  // "this is a useless thing" is not.
  if (isComplaint(act)) {
    const asks = message.includes('?') || rest.some((word) => language.is('questionWords', word));
    const key = keyWords(rest, language);
    const known = key.filter(({ stem }) => index.has(stem) || names.has(stem)).length;
    const hasTopic = act === 'misunderstood' || asks ? known > 0 || (asks && key.length > 1) : known > 1;
    return hasTopic || outline.facetIn(rest) || language.cues.again.test(words) ? undefined : act;
  }
  const opensWithVerb = language.is('auxiliaries', rest[0]) && rest.length > 1;
  const asks =
    rest.some((word) => language.is('questionWords', word)) || language.cues.more.test(rest) || opensWithVerb;
  return asks || keyWords(rest, language).some(({ norm }) => !/^[a-z]$/.test(norm)) ? undefined : act;
}
