import { writeFile } from 'node:fs/promises';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { openKnowledge } from '../src/core/knowledge/knowledge.ts';
import { wholeNumber } from '../src/owner/cli/input.ts';
import { readConversations } from '../src/owner/eval/read-conversations.ts';
import { cachedPackage } from '../src/owner/package/package-cache.ts';
import type { Result } from './answers.ts';
import { browser } from './parts/browser.ts';
import { encode } from './parts/encode.ts';
import { memory } from './parts/memory.ts';
import { open } from './parts/open.ts';
import { peers } from './parts/peers.ts';
import { plan } from './parts/plan.ts';
import { search } from './parts/search.ts';
import { server } from './parts/server.ts';
import { drafts, sites } from './parts/sites.ts';
import { Rig, ROOT, type Job } from './rig.ts';

const RESULTS_FORMAT = 1;
const PARTS = { browser, server, sites, drafts, search, plan, open, memory, peers, encode } satisfies Record<
  string,
  (job: Job, rig: Rig) => Promise<Result>
>;
type Part = keyof typeof PARTS;

interface Options extends Pick<Job, 'count' | 'model' | 'server' | 'suites' | 'sites'> {
  package: string;
  cases?: string;
  out?: string;
}

async function bench(named: Part[], { package: folder, cases, out, ...options }: Options): Promise<void> {
  const bundle = await cachedPackage(folder);
  const conversations = await readConversations(folder, cases, await openKnowledge(bundle));
  // The baseline has no memory, so follow-ups are left out.
  const questions = conversations.map(({ about, turns }) => ({ about, question: turns[0]?.question ?? '' }));
  const expected = new Map(
    conversations.flatMap(({ turns: [first] }) => {
      const { shows } = (first?.expect ?? {}) as { shows?: string[][] };
      return first && shows ? [[first.question, shows]] : [];
    }),
  );
  const defaults: Part[] = options.server ? ['server'] : ['browser', 'search', 'plan', 'open', 'memory'];
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(`\n${bundle.settings.name}, on ${machine}`);

  const parts: Record<string, Result & { load: number[] }> = {};
  for (const name of named.length > 0 ? named : defaults) {
    const rig = new Rig();
    const before = loadavg()[0] ?? 0;
    const result = await PARTS[name]({ ...options, folder, bundle, questions, expected }, rig).finally(() =>
      rig.close(),
    );
    const load = [before, loadavg()[0] ?? 0];
    parts[name] = { ...result, load };
    console.log(`\n${name} (load ${load.map((value) => value.toFixed(1)).join(' before, ')} after)`);
    for (const [figure, value] of Object.entries(result.figures))
      console.log(`  ${figure.padEnd(40)} ${value === undefined ? 'not measured' : Number(value.toFixed(2))}`);
  }
  const results = { format: RESULTS_FORMAT, at: new Date().toISOString(), machine, options, parts };
  if (out) await writeFile(out, `${JSON.stringify(results, undefined, 2)}\n`);
}

await new Command('npm run bench --')
  .addArgument(
    new Argument('[parts...]', 'by default those that need no server and no peer').choices(Object.keys(PARTS)),
  )
  .option('--package <folder>', 'the knowledge package', join(ROOT, 'knowledge'))
  .option('--cases <file>', 'YAML or JSON Lines, as for "scout eval" (default: cases.yaml in the package)')
  .option('--count <number>', 'how many questions to ask, or texts to encode', wholeNumber(1))
  .option('--model <name>', 'a CPU model, or the server’s')
  .option('--server <url>', 'an OpenAI-compatible server')
  .option('--suites <folder>', 'the test suites, for the parts "sites" and "drafts"')
  .option('--sites <names>', 'the sites to ask, with commas between', (names) => names.split(','))
  .option('--out <file>', 'also write the figures and every answer as JSON')
  .action(bench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
