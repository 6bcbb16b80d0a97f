import { plainText } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { selectSegments } from '../../knowledge/segments.ts';
import { blocksOf } from '../../knowledge/sources.ts';
import { segmentsOf, withContext } from '../../knowledge/units.ts';
import { baseLanguage } from '../../language/language.ts';
import prompts from '../../language/locales/en/prompts.ts';
import { fill, unique } from '../../language/text/text.ts';
import type { Statement } from '../contract/contract.ts';
import { cite } from '../decide/present.ts';
import type { Reason } from '../types/answer.ts';
import type { CompletionRequest, Message } from '../types/runtime.ts';
import type { Task } from './tasks.ts';

export interface Prompt extends Pick<CompletionRequest, 'messages' | 'opening' | 'maxTokens'> {
  /** The reply is cut after this many sentences. */
  sentences: number;
  /** How many of the messages the runtime has just read, if this continues a chat. */
  cached?: number;
}

const MAX_REASONS = 2;
/** Room for two sentences, or one long one. */
const MAX_TOKENS = 80;
const BOUNDARY_TOKENS = 32;

const encoder = new TextEncoder();

/** Near enough for a budget: small models' tokenizers take three to four bytes at a time. */
export function estimateTokens(text: string): number {
  return Math.ceil(encoder.encode(text).length / 3.5);
}

function chat(system: string, turns: string[], language = 'en'): Message[] {
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(baseLanguage(language)) ?? language;
  const rule = baseLanguage(language) === 'en' ? [] : fill(prompts.read.language, { language: name });
  return [
    { role: 'system', content: [system, rule].flat().join(' ') },
    ...turns.map((content, at): Message => ({ role: at % 2 === 0 ? 'user' : 'assistant', content })),
  ];
}

export interface Section {
  title: string;
  text: string;
}

export function readingPrompt(
  sections: Section[],
  { question, earlier }: Pick<Task, 'question' | 'earlier'>,
  { name, language }: { name: string; language: string },
): Prompt {
  const { read } = prompts;
  const asked = [earlier ? fill(read.earlier, { earlier }) : [], fill(read.question, { question })].flat().join('\n');
  const user = [
    fill(read.site, { name }),
    ...sections.map(({ title, text }) => fill(read.section, { title, text })),
    asked,
  ];
  return {
    messages: chat(read.system, [user.join('\n\n')], language),
    opening: '',
    maxTokens: MAX_TOKENS,
    sentences: 2,
  };
}

function sectionOf({ text, sources: [source], excerpt, derived }: Statement, knowledge: Knowledge): Section {
  if (!source || derived) return { title: '', text };
  const cited = cite(source, knowledge, excerpt);
  return { title: unique([source.entity?.name ?? [], cited.title ?? []].flat()).join(': '), text: cited.text };
}

/** The heading and the marked sentences alone, for a model that reads about ten tokens a second. */
function markedText(statement: Statement, knowledge: Knowledge): string {
  const { language } = knowledge;
  const {
    sources: [source],
    excerpt,
  } = statement;
  const { title, text } = sectionOf(statement, knowledge);
  if (!source || !excerpt) return text;
  const numbers = withContext(excerpt.marked, segmentsOf(source, language));
  return `${title}\n${plainText(selectSegments(blocksOf(source), numbers, [], language))}`.trim();
}

/** One line for each sentence, and one for each entity's facts: "Alpha: price: $5; size: small". */
function factLines({ evidence }: Task): string {
  const facts = evidence.flatMap(({ derived, sources }) => (derived ? [] : sources.filter(({ fact }) => fact)));
  const lines = unique(facts.map(({ entity }) => entity)).map((owner) => {
    const own = facts.flatMap(({ entity, fact }) =>
      entity === owner && fact ? `${fact.key}: ${fact.values.join(', ')}` : [],
    );
    return `${owner?.name}: ${own.join('; ')}`;
  });
  const sentences = evidence.filter((each) => (each.derived ?? !each.sources[0]?.fact) && each.sources.length > 0);
  return [...sentences.map(({ text }) => text), ...lines].join('\n');
}

/** `isSlow`: the model runs on the CPU. */
export function promptFor(task: Task, knowledge: Knowledge, isSlow: boolean): Prompt {
  const { shape, evidence, question } = task;
  const { settings, language } = knowledge;
  if (shape !== 'answer') {
    const { system, user, example } = prompts.word[shape];
    const messages = chat(system, [...example, fill(user, { facts: factLines(task), question })], settings.language);
    const opening = shape === 'denial' ? `${language.data.templates.no},` : '';
    return { messages, opening, maxTokens: MAX_TOKENS, sentences: shape === 'comparison' ? 2 : 1 };
  }
  if (!isSlow)
    return readingPrompt(
      evidence.map((each) => sectionOf(each, knowledge)),
      task,
      settings,
    );
  const text = evidence.map((each) => markedText(each, knowledge)).join('\n');
  const messages: Message[] = [{ role: 'user', content: fill(prompts.quote.user, { text, question }) }];
  return { messages, opening: prompts.quote.opening, maxTokens: MAX_TOKENS, sentences: 1 };
}

/** The next turn of the same chat, which is all that WebLLM can take without reading the excerpts again. */
export function repairPrompt(prompt: Prompt, reply: string, reasons: Reason[]): Prompt {
  const advice = reasons.slice(0, MAX_REASONS).map(({ message }) => message);
  const messages: Message[] = [
    ...prompt.messages,
    { role: 'assistant', content: reply },
    { role: 'user', content: fill(prompts.repair, { reasons: advice.join(' ') }) },
  ];
  return { ...prompt, messages, cached: messages.length - 1 };
}

export function boundaryPrompt(question: string): Prompt {
  const { system, example, opening } = prompts.boundary;
  return { messages: chat(system, [...example, question]), opening, maxTokens: BOUNDARY_TOKENS, sentences: 1 };
}
