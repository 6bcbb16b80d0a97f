import type { Language } from '../../language/language.ts';
import type { ChatAct } from '../../language/locales/language-data.ts';
import { outside } from '../../language/phrases.ts';
import { readWords } from '../../language/words.ts';
import { keyWords } from './question.ts';

/** Most telling first: "ok, that's useless" is frustration. */
const ACTS: ChatAct[] = ['misunderstood', 'frustration', 'identity', 'farewell', 'thanks', 'greeting', 'assent'];

/** What a message does if it asks nothing about the site. */
export function readChat(message: string, language: Language, isTopic: (stem: string) => boolean): ChatAct | undefined {
  const words = readWords(message, language);
  const act = ACTS.find((name) => language.chat[name].test(words));
  if (!act) return undefined;
  const said = ACTS.flatMap((name) => language.chat[name].find(words));
  const rest = outside(words, [...said, ...language.cues.chatter.find(words)]);
  const isComplaint = act === 'frustration' || act === 'misunderstood';
  // A complaint comes in many words. It holds a question only if it asks, or tells of, something that the package knows.
  if (isComplaint) {
    const asks = message.includes('?') || rest.some((word) => language.is('questionWords', word));
    const key = keyWords(rest, language);
    const known = key.filter(({ stem }) => isTopic(stem)).length;
    const hasMatter = act === 'misunderstood' || asks ? known > 0 || (asks && key.length > 1) : known > 1;
    return hasMatter ? undefined : act;
  }
  const opensWithVerb = language.is('auxiliaries', rest[0]) && rest.length > 1;
  const asks =
    rest.some((word) => language.is('questionWords', word)) || language.cues.more.test(rest) || opensWithVerb;
  return asks || keyWords(rest, language).length > 0 ? undefined : act;
}
