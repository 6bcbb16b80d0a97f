import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Detail, Done, ResearchEvent, Step } from '../../../core/gateway/research-protocol.ts';
import { teachersOf, type Config } from '../../../server/gateway/config.ts';
import { dollars } from '../../../server/gateway/routes/cost-report.ts';
import { EXAMPLES } from '../../../server/research/simulated/examples.ts';
import { exampleFor } from '../../../server/research/simulated/mock.ts';
import { asOwner, isAddress, OwnerRefusal, type OwnerOptions, type Send } from './owner-client.ts';
import { CONFIG_FILE } from './read-config.ts';
import { checkRunnable } from './serve-gateway.ts';

export const percent = (fraction: number): string => `${(fraction * 100).toFixed(1)}%`;

function describeDetail({ queries, query, results, title, relevant, key_fact: fact, rejected }: Detail): string {
  const outcome = [
    results !== undefined && `${results} results`,
    relevant !== undefined && (relevant ? 'relevant' : 'not relevant'),
    fact,
    rejected && `rejected for ${rejected.join(', ')}`,
  ];
  return [queries?.join(' | '), query, title, ...outcome].filter(Boolean).join(': ');
}

function describeStep({ agent, servedBy, model, confidence, cost, ms, detail, ...step }: Step): string {
  const notes = [
    model,
    confidence !== null && `confidence ${confidence.toFixed(2)}`,
    step.escalated && 'escalated',
    step.certified === false && 'uncertified',
    step.audited && 'audited',
    step.failed && 'failed',
    dollars(cost),
    `${ms} ms`,
  ];
  return `${agent.padEnd(8)} ${servedBy.padEnd(7)} (${notes.filter(Boolean).join(', ')}) ${describeDetail(detail)}`.trimEnd();
}

function describeDone({ answer, citations, totals }: Done, simulated: boolean): string {
  const { calls, cost, allTeacherCost, saved } = totals;
  const sources = citations.map(({ n, title, url }) => `[${n}] ${title}: ${url}`).join('\n');
  const costs =
    `${simulated ? 'Simulated' : 'From the web, and not from the package'}. ${calls} calls cost ${dollars(cost)}, ` +
    `against ${dollars(allTeacherCost)} with the teacher alone: ${percent(saved)} saved.`;
  return `\n${[answer, sources, costs].filter(Boolean).join('\n\n')}`;
}

function print(event: ResearchEvent, json?: boolean): void {
  if (json) console.log(JSON.stringify(event));
  else if (event.event === 'start' && event.simulated)
    console.log('Simulated: no search is made and no model is called.');
  else if (event.event === 'step') console.log(describeStep(event));
  else if (event.event === 'done') console.log(describeDone(event, event.simulated));
  if (event.event !== 'error') return;
  console.error(event.message);
  process.exitCode = 1;
}

function check(config: Config): void {
  if (!config.research) {
    throw new Error(
      `Research needs a search service: add "research" to ${CONFIG_FILE}, or name a SearXNG server with --search. ` +
        'With --mock it runs an example on simulated results.',
    );
  }
  if (config.research.mock) return;
  if (teachersOf(config).length === 0)
    throw new Error(`Research needs a teacher: list "providers" in ${CONFIG_FILE}, or give --server and --model.`);
  checkRunnable(config);
}

export async function research(question: string, options: OwnerOptions): Promise<void> {
  const { json, mock = false } = options;
  const run = async (send: Send): Promise<void> => {
    const { body } = await send('POST', 'research/stream', { question });
    const messages = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()) ?? [];
    let last: ResearchEvent | undefined;
    for await (const { data } of messages) print((last = JSON.parse(data) as ResearchEvent), json);
    if (last?.event !== 'done' && last?.event !== 'error') throw new Error('The gateway hung up before the answer.');
    if (last.simulated && !exampleFor(question))
      console.error(`The simulation has results only for:\n${EXAMPLES.map((each) => `  ${each.question}`).join('\n')}`);
  };
  if (mock && isAddress(options.ledger)) throw new Error('--mock runs here, and takes no gateway’s address.');
  await asOwner(options, check, run).catch((error: Error) => {
    const code = error instanceof OwnerRefusal ? error.code : 'unavailable';
    print({ event: 'error', code, message: error.message, simulated: mock }, json);
  });
}
