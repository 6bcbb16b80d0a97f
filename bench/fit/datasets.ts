import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { caseSchema, labelsSchema, type Conversation } from '../../src/core/cases/schema.ts';
import type { Scout } from '../../src/core/engine/scout.ts';
import type { Reranker } from '../../src/core/engine/types/runtime.ts';
import { readCases } from '../../src/owner/eval/owner-cases.ts';
import { startPackage } from '../../src/owner/import/start-package.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';

const labelledSchema = caseSchema.extend({ ...labelsSchema.shape, kind: z.string().optional() });
export type LabelledCase = z.output<typeof labelledSchema>;

export interface Dataset {
  name: string;
  /** A group of datasets. In fitting the ranking, every family has the same total weight, however many cases it has. */
  family: string;
  scout: Scout;
  cases: LabelledCase[];
}

const QUESTIONS = 'fixtures/questions';
const TALKS = 'fixtures/talks';
const SUITES = { venues: 'page', products: 'cases', visitors: 'cases' };

/** Caches the reranker's scores: each case is planned several times, and reranking takes most of that time. */
function withScoreCache(reranker: Reranker): Reranker {
  const logits = new Map<string, Promise<number>>();
  return {
    name: reranker.name,
    score(question, text) {
      const key = JSON.stringify([question, text]);
      if (!logits.has(key)) logits.set(key, reranker.score(question, text));
      return logits.get(key) as Promise<number>;
    },
  };
}

/** Each turn of a conversation as a case, with the questions before it as its history. */
function casesOf({ id = '', turns }: Conversation): LabelledCase[] {
  return turns.flatMap(({ question, expect: { mentions, stance } = {} }, at) => {
    const history = turns.slice(0, at).map((turn) => ({ role: 'user', text: turn.question }));
    const expect = stance === 'unknown' ? { stance } : mentions && { shows: mentions.map((words) => [words]) };
    return expect ? { id, question, history, expect } : [];
  });
}

async function open(name: string, family: string, folder: string, file: string): Promise<Dataset> {
  const scout = await openScout(folder, {});
  scout.reranker &&= withScoreCache(scout.reranker);
  const text = await readFile(file, 'utf8');
  const cases = file.endsWith('.yaml')
    ? readCases({ path: file, text }, scout.knowledge).flatMap(casesOf)
    : text
        .trim()
        .split('\n')
        .map((line) => labelledSchema.parse(JSON.parse(line)));
  return { name, family, scout, cases };
}

async function openSite(name: string, from: string, file: string): Promise<Dataset> {
  const folder = await mkdtemp(join(tmpdir(), 'scout-fit-'));
  try {
    await startPackage(folder, { from: [from] }, () => undefined);
    return await open(name, 'sites', folder, file);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** This repository's questions, on its own packages or on the sites in `sites`, and three of the public suites. */
export async function openDatasets(sites: string, suites: string): Promise<Dataset[]> {
  const datasets: Dataset[] = [];
  for (const file of (await readdir(QUESTIONS)).filter((each) => each.endsWith('.jsonl')).sort()) {
    const name = file.replace('.jsonl', '');
    const own = name === 'shop' ? 'knowledge' : join('fixtures', name);
    const cases = join(QUESTIONS, file);
    datasets.push(
      await (existsSync(own) ? open(name, 'packages', own, cases) : openSite(name, join(sites, name), cases)),
    );
  }
  for (const name of (await readdir(TALKS)).filter((each) => !each.includes('.')))
    datasets.push(await openSite(name, join(TALKS, name), join(TALKS, `${name}.yaml`)));
  for (const [name, file] of Object.entries(SUITES))
    datasets.push(await open(name, name, join(suites, name, 'knowledge'), join(suites, name, `${file}.jsonl`)));
  return datasets;
}
