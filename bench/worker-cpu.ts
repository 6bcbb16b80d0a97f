// The Worker's CPU time for each question, on the example package. Linux only. After `npm run build`:
//   npx vite build --config bench/vite.config.ts --ssr bench/worker-cpu.ts
//   node node_modules/.bench/node/worker-cpu.js
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { percentile } from '../src/core/cases/expectations.ts';
import { firstOutline } from '../src/core/engine/hosted/outline.ts';
import { buildOf, type AnswerRequest } from '../src/core/engine/hosted/protocol.ts';
import { openKnowledge } from '../src/core/knowledge/knowledge.ts';
import { compile } from '../src/owner/build/compile.ts';
import { runCli } from '../test/support/gateway/cli.ts';
import { FakeProvider, says } from '../test/support/gateway/provider.ts';
import { ORIGIN, Visitor } from '../test/support/gateway/visitor.ts';
import { startWorker, workerUrl } from '../test/support/gateway/worker.ts';

const QUESTIONS = [
  'How much is a wheel alignment?',
  'Are you open on Sunday?',
  'Can you align a motorcycle?',
  'What warranty does the Meridian have?',
  'Do I need an appointment?',
  'How long does a tire rotation take?',
  'Can you fix a flat?',
  'Which cards do you take?',
  'Where is the shop?',
  'Are you open on Saturday, and how much is the Frostline?',
];
const STARTS = 5;
const ROUNDS = 3;

/** The CPU time in ms that the child workerd process has used so far, its own HTTP handling included. */
function cpuMs(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
  const pid = children.find((child) => readFileSync(`/proc/${child}/comm`, 'utf8').startsWith('workerd'));
  return parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8')) / 1e6;
}

function summary(times: number[]): string {
  const at = (share: number): string => percentile(times, share).toFixed(1);
  return `median ${at(0.5)}, p95 ${at(0.95)}, most ${at(1)} ms (n = ${times.length})`;
}

// The model gives back the fact in its prompt, which the verifier then has to check in full.
const provider: FakeProvider = new FakeProvider([
  (response) => {
    const prompt = provider.seen.at(-1)?.body.messages[0]?.content ?? '';
    says(`${/"(Yes,|No,)"$/.exec(prompt)?.[1] ?? ''} ${/^Fact: (.*)/m.exec(prompt)?.[1]}`)(response);
  },
]);
const server = createServer(provider.listener).listen(0, '127.0.0.1');
await once(server, 'listening');

const folder = mkdtempSync(join(tmpdir(), 'scout-bench-'));
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const providers = [{ type: 'openai', model: 'echo', url, reads: true }];
const limits = { visitorPer10Minutes: 999, visitorPerDay: 999 };
const config = join(folder, 'gateway.json');
writeFileSync(config, JSON.stringify({ format: 1, origins: [ORIGIN], token: { wait: 0 }, providers, limits }));
await runCli(process.argv[2] ?? 'dist/cli/main.js', ['worker', 'knowledge', '--config', config, '--out', folder]);

const { bundle } = await compile('knowledge');
const knowledge = await openKnowledge(JSON.parse(bundle.json));
const requests: AnswerRequest[] = [];
for (const question of QUESTIONS) {
  const asked = await firstOutline(question, knowledge);
  if (asked) requests.push({ ...asked, build: buildOf(bundle.file) });
}

async function measure(title: string): Promise<void> {
  const times = { 'first question': [] as number[], later: [] as number[] };
  let generated = 0;
  let calls = 0;
  for (let start = 0; start < STARTS; start++) {
    const worker = startWorker(folder);
    const visitor = new Visitor(await workerUrl(worker));
    await visitor.fetchToken();
    for (let at = 0; at < requests.length * ROUNDS; at++) {
      const before = cpuMs();
      const { text, attempts = 0 } = await visitor.send(requests[(start + at) % requests.length] ?? {});
      times[at === 0 ? 'first question' : 'later'].push(cpuMs() - before);
      generated = generated + Number(text !== '');
      calls = calls + attempts;
    }
    await worker.dispose();
  }
  console.log(title);
  if (calls > 0) console.log(`  ${generated} of ${STARTS * ROUNDS * requests.length} generated, in ${calls} calls`);
  for (const [name, each] of Object.entries(times)) console.log(`  ${name}: ${summary(each)}`);
}

await measure('The Worker and its Durable Object together');
// Cloudflare counts a Durable Object's CPU time separately. Locally it shares the Worker's thread, so it is stubbed
// out.
appendFileSync(
  join(folder, 'gateway.js'),
  'GatewayObject.prototype.fetch = async (request) => (await request.text(), Response.json({ token: "none" }));',
);
await measure('The Worker’s own');
server.close().closeAllConnections();
rmSync(folder, { recursive: true });
