import type { Command } from 'commander';
import { caseSchema, draftSchema } from '../../core/cases/schema.ts';
import { explain } from '../../core/engine/plan/explain.ts';
import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Asked } from '../../core/engine/scout.ts';
import type { Explanation, Trace } from '../../core/engine/types/answer.ts';
import { askCase, planCase, verifyDraft } from '../eval/run-case.ts';
import { openScout, type OpenOptions } from '../package/open-scout.ts';
import { answerLines, readLines } from './input.ts';

interface AskOptions extends OpenOptions {
  jsonl?: boolean;
  trace?: boolean;
  about?: string;
}

function warn({ error }: Trace): void {
  if (error) console.error(`${error} The source is quoted instead.`);
}

function describe({ reading, candidates, reason }: Explanation): string {
  const lines = candidates.map(
    ({ id, title, url, score, isShown }) =>
      `  ${score.toFixed(1).padStart(5)}  ${title} [${[id, url ?? []].flat().join(' · ')}]${isShown ? ' ← shown' : ''}`,
  );
  return ['', ...reading, ...(lines.length > 0 ? ['Candidates, with their scores:', ...lines] : []), reason, ''].join(
    '\n',
  );
}

function print({ answer, plan }: Asked, options: AskOptions): void {
  const { text, stance, kind, sources, choices = [], related = [], trace } = answer;
  warn(trace);
  const cited = sources.map(({ id, url }) => (url ? `${id} (${url})` : id));
  const sections = related.map(({ title, line, url }) => `${title}: ${line}${url ? ` (${url})` : ''}`);
  console.log(
    [
      text,
      ...(sections.length > 0 ? sections : choices).map((choice) => `- ${choice}`),
      `[${[stance, kind, ...cited].join(' · ')}]`,
    ].join('\n'),
  );
  if (options.trace) console.log(`${describe(explain(plan))}\n${JSON.stringify(trace, undefined, 2)}`);
}

async function ask(folder: string, words: string[], options: AskOptions): Promise<void> {
  const scout = await openScout(folder, options);
  const { about } = options;
  if (about !== undefined && !scout.knowledge.entity(about)) throw new Error(`The package has no entity "${about}".`);
  if (options.jsonl && words.length === 0) {
    return answerLines(caseSchema, async (item) => {
      const { trace, ...answered } = await askCase({ about, ...item }, scout);
      warn(trace);
      return options.trace ? { ...answered, trace } : answered;
    });
  }
  if (options.jsonl)
    return console.log(
      JSON.stringify({ ...(await askCase({ id: 1, question: words.join(' '), about }, scout)), trace: undefined }),
    );
  if (words.length > 0) return print(await scout.ask(words.join(' '), { about }), options);

  if (process.stdin.isTTY) console.error('Ask a question on each line. Ctrl+D ends the conversation.');
  let memory: Memory | undefined;
  for await (const { text } of readLines(process.stdin)) {
    const asked = await scout.ask(text, { about, memory });
    memory = asked.memory;
    print(asked, options);
  }
}

export function registerAsk(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<package>', 'the package’s folder')
      .option('--lexical', 'do without the search models');

  command('ask', 'answer a question, or a conversation on standard input')
    .argument('[question...]')
    .option('--jsonl', 'read cases and write answers as JSON Lines')
    .option('--about <entity>', 'the id of the entity that the page is about')
    .option('--server <url>', 'an OpenAI-compatible server whose model reads and answers')
    .option('--model <name>', 'the model to ask that server for')
    .option(
      '--trace',
      'also print how the question was read, the candidates, the reason for the outcome, and each draft',
    )
    .action(ask);
  command('plan', 'plan each case of the JSON Lines on standard input').action(
    async (folder: string, options: OpenOptions) => {
      const scout = await openScout(folder, options);
      await answerLines(caseSchema, (item) => planCase(item, scout));
    },
  );
  command('verify', 'check each draft of the JSON Lines on standard input')
    .option('--server <url>', 'an OpenAI-compatible server whose model gives the second reading')
    .option('--model <name>', 'the model to ask that server for')
    .action(async (folder: string, options: OpenOptions) => {
      // The verifier uses no search model.
      const scout = await openScout(folder, { ...options, lexical: true });
      await answerLines(draftSchema, (draft) => verifyDraft(draft, scout));
    });
}
