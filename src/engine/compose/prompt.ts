import type { Knowledge } from '../../knowledge/knowledge.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { capitalise, fill, shorten } from '../../language/text.ts';
import { readWords } from '../../language/words.ts';
import type { Reason, Stance } from '../answer.ts';
import type { Statement } from '../tools/finding.ts';

export interface Prompt {
  text: string;
  opening: string;
  maxTokens: number;
}

/** One statement to be worded. */
export interface Task {
  statement: Statement;
  /** Absent where the question would only tempt the model to say more than the statement does. */
  question?: string;
  stance: Stance;
}

const LONGEST_QUESTION = 140;
const MOST_REASONS = 2;
const OPENING_WORDS = 3;

/** Near enough for a budget: small models' tokenizers take three to four characters at a time. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 3.5);
}

function withoutVerdict(text: string, language: Language): string {
  const words = readWords(text, language);
  return leadingVerdict(words, language) && words.length > 3 ? capitalise(text.slice(words[1]?.start)) : text;
}

/** A passage's own "Yes" answers its title, which may not be what the visitor asked. */
function factOf({ statement }: Task, language: Language): string {
  return withoutVerdict(statement.text, language);
}

function verdictOf({ stance }: Task, { data }: Language): string {
  return stance === 'yes' || stance === 'no' ? `${data.templates[stance]},` : '';
}

function promptOf(lines: string[], opening: string, fact: string): Prompt {
  return { text: lines.join('\n'), opening, maxTokens: Math.ceil(estimateTokens(fact) * 1.5) + 20 };
}

/** The first rung, or with reasons the second. */
export function draftPrompt(task: Task, reasons: Reason[], { language, settings }: Knowledge): Prompt {
  const { prompts } = language.data;
  const fact = factOf(task, language);
  const advice = [
    ...(settings.persona.voice === 'third' ? [prompts.thirdPerson] : []),
    ...reasons.slice(0, MOST_REASONS).map(({ message }) => message),
  ];
  const lines =
    task.question === undefined
      ? [fill(prompts.fact, { fact }), [prompts.restate, ...advice].join(' ')]
      : [
          fill(prompts.question, { question: shorten(task.question, LONGEST_QUESTION) }),
          fill(prompts.fact, { fact }),
          [prompts.instruction, ...advice].join(' '),
        ];
  return promptOf(lines, verdictOf(task, language), fact);
}

/** The third rung: no question to be led astray by, and the reply already begun in the source's words. */
export function strictPrompt(task: Task, { language }: Knowledge): Prompt {
  const { prompts } = language.data;
  const fact = factOf(task, language);
  const [source] = task.statement.sources;
  const isFact = source?.fact && !task.statement.derived;
  const start = isFact ? (source.entity?.name ?? '') : fact.split(/\s+/).slice(0, OPENING_WORDS).join(' ');
  const verdict = verdictOf(task, language);
  const [first] = readWords(start, language);
  const inSentence =
    verdict && first?.stop && first.text.length > 1 ? start.replace(/^./, (letter) => letter.toLowerCase()) : start;
  return promptOf([fill(prompts.fact, { fact }), prompts.strict], `${verdict} ${inSentence}`.trim(), fact);
}

/** The fourth rung. */
export function boundaryPrompt(topic: string, { language }: Knowledge): Prompt {
  const { prompts } = language.data;
  return promptOf([fill(prompts.boundary, { topic })], prompts.boundaryOpening, topic);
}
