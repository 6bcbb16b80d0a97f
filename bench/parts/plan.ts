import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { percentile } from '../../src/core/cases/expectations.ts';
import type { Bundle } from '../../src/core/knowledge/bundle.ts';
import { median, type Result } from '../answers.ts';
import { CLI, type Job, type Rig } from '../rig.ts';

/**
 * Suffixes for the nine copies of each entity ("Wheel alignment Ashby"), so that every name has nine near-duplicates.
 */
const BRANCHES = ['Ashby', 'Brompton', 'Corwen', 'Dunmore', 'Elgin', 'Farleigh', 'Girvan', 'Hexham', 'Irvine'];
const PEAK_HOOK =
  "import { writeFileSync } from 'node:fs';" +
  "process.on('exit', () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));";

function enlarged({ entities, passages: compiled }: Bundle, branches: string[]): object {
  // The compiler adds these, and refuses them in a package's own files.
  const passages = compiled.map((passage) => ({ ...passage, blocks: undefined, cuts: undefined }));
  const copies = <Item>(items: Item[], copy: (item: Item, branch: string) => Item): Item[] => [
    ...items,
    ...branches.flatMap((branch) => items.map((item) => copy(item, branch))),
  ];
  return {
    entities: copies(entities, (entity, branch) => ({
      ...entity,
      id: `${branch}-${entity.id}`,
      name: `${entity.name} ${branch}`,
      aliases: entity.aliases?.map((alias) => `${alias} ${branch}`),
    })),
    passages: copies(passages, (passage, branch) => ({
      ...passage,
      id: `${branch}-${passage.id}`,
      about: passage.about && `${branch}-${passage.about}`,
    })),
  };
}

async function measure(
  { bundle, questions, count }: Job,
  branches: string[],
  rig: Rig,
): Promise<Record<string, number>> {
  const folder = await rig.folder();
  const out = await rig.folder();
  // No encoder: vectors are cached by text, so the copies' would be free and make the large build look too fast.
  const settings = { ...bundle.settings, format: 1, reviewed: undefined, models: { encoder: 'none' } };
  await writeFile(join(folder, 'scout.yaml'), JSON.stringify(settings));
  await writeFile(join(folder, 'content.json'), JSON.stringify(enlarged(bundle, branches)));
  const env = { ...process.env, PEAK_FILE: join(out, 'peak') };
  const node = [`--import=data:text/javascript,${encodeURIComponent(PEAK_HOOK)}`, CLI];
  const scout = (args: string[], input?: string): string =>
    execFileSync(process.execPath, [...node, ...args], { env, input, encoding: 'utf8', maxBuffer: Infinity });

  const startedAt = performance.now();
  scout(['build', folder, '--out', out]);
  const seconds = (performance.now() - startedAt) / 1000;
  const megabytes = (Number(await readFile(env.PEAK_FILE, 'utf8')) * 1024) / 1e6;
  const cases = questions.slice(0, count).map((question, id) => JSON.stringify({ id, ...question }));
  const lines = scout(['plan', folder, '--lexical'], cases.join('\n')).trim().split('\n');
  const times = lines.map((line) => (JSON.parse(line) as { ms: number }).ms);
  return {
    passages: bundle.passages.length * (branches.length + 1),
    'plan, median ms': median(times),
    'plan, p95 ms': percentile(times, 0.95),
    'build, s': seconds,
    'build, peak MB': megabytes,
  };
}

/** Times `scout plan --lexical` and `scout build` on the package, and on a version ten times its size. */
export async function plan(job: Job, rig: Rig): Promise<Result> {
  const small = await measure(job, [], rig);
  const large = await measure(job, BRANCHES, rig);
  const entries = Object.entries(small).flatMap(([name, value]): [string, number | undefined][] => [
    [name, value],
    [`${name}, tenfold`, large[name]],
    [`${name}, ratio`, (large[name] ?? NaN) / value],
  ]);
  return { figures: Object.fromEntries(entries) };
}
