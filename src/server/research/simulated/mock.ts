import { Cascade } from '../../cascade/cascade.ts';
import { lastMessageOf, type ChatRequest, type Student } from '../../cascade/chat-model.ts';
import type { Ledger } from '../../gateway/ledger/ledger.ts';
import type { PipelineDependencies } from '../agents/pipeline.ts';
import { lettersOf, type Result } from '../agents/results.ts';
import { SOURCE_TYPES } from '../agents/tasks.ts';
import { EXAMPLES, type Example, type ExamplePage } from './examples.ts';

/** A call's price in micro-dollars. The student's is a twentieth of the teacher's. */
const PRICES = { teacher: 2000, student: 100 };

/** A model whose replies code makes up. Its calls reach no ledger, since they cost nothing. */
export function simulated(role: keyof typeof PRICES, reply: (request: ChatRequest) => string): Student {
  const model = `simulated-${role}`;
  return {
    model,
    server: 'simulated',
    price: () => PRICES[role],
    complete(request, budget) {
      if (!budget.mayCall()) throw new Error('A simulated model was called beyond the limit.');
      budget.charge(PRICES[role]);
      return Promise.resolve({ text: reply(request), model, tokens: { input: 0, output: 0 }, cut: false });
    },
  };
}

export function exampleFor(question: string): Example | undefined {
  return EXAMPLES.find((example) => lettersOf(example.question) === lettersOf(question));
}

const resultOf = ({ title, text }: ExamplePage): Result => ({
  title: `${title} (simulated)`,
  url: `https://simulated.example/${lettersOf(title)}`,
  text,
});

/** Each query finds a third of an example's pages, and the first page again. */
function resultsFor(query: string): Result[] {
  const { queries = [] as string[], pages = [] } = EXAMPLES.find((example) => example.queries.includes(query)) ?? {};
  return pages.filter((_, at) => at === 0 || at % queries.length === queries.indexOf(query)).map(resultOf);
}

function pageIn(request: ChatRequest): ExamplePage | undefined {
  const { url } = JSON.parse(lastMessageOf(request)) as Result;
  return EXAMPLES.flatMap(({ pages }) => pages).find((page) => resultOf(page).url === url);
}

/** A faultless reply, unless `guess` is given in the place of a page's type. */
function replyTo(request: ChatRequest, guess?: string): string {
  if (request.task === 'planner') return JSON.stringify({ queries: exampleFor(lastMessageOf(request))?.queries ?? [] });
  if (request.task === 'writer')
    return [...lastMessageOf(request).matchAll(/^(\[\d\]) (.*)$/gm)]
      .map(([, mark, fact]) => `${fact} ${mark}`)
      .join(' ');
  const { title, text = '', type, fact } = pageIn(request) ?? {};
  if (request.task === 'triage')
    return JSON.stringify({ reason: title, relevant: fact !== undefined, source_type: guess ?? type });
  const answers = fact !== 'none';
  const keyFact = answers ? text.slice(0, text.indexOf('.') + 1) : '';
  return JSON.stringify({ key_fact: keyFact, answers_question: answers, fact_type: fact });
}

/** Made-up results and models, which go through the real agents, cascade and verifier. Nothing is stored. */
export function mockDependencies(ledger: Ledger): Pick<PipelineDependencies, 'cascade' | 'models' | 'searcher'> {
  let guesses = 0;
  const fallback = simulated('student', (request) =>
    replyTo(request, pageIn(request)?.hard ? SOURCE_TYPES[guesses++ % SOURCE_TYPES.length] : undefined),
  );
  return {
    cascade: new Cascade(ledger, { pinned: [], store: false, mostRows: 1, audit: 0 }),
    models: { teacher: simulated('teacher', replyTo), student: () => undefined, fallback },
    searcher: {
      name: 'simulated-search',
      used: 0,
      search(query, budget) {
        if (budget.mayCall()) budget.charge(0);
        return Promise.resolve(resultsFor(query));
      },
    },
  };
}
