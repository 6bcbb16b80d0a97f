import { readFile, stat } from 'node:fs/promises';
import { withTimeout } from '../../core/engine/abort/timeout.ts';
import { READING_TEST_VERSION, takeReadingTest, type ReadingResult } from '../../core/engine/compose/reading-test.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { serverRuntime, type ServerOptions } from '../../core/openai/server-runtime.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { writeAtomically } from '../files/files.ts';
import { digest } from '../import/document/text.ts';
import { loadNodeEncoder, loadNodeReranker } from '../models/search-models.ts';
import { cachedPackage, cachedVectors } from './package-cache.ts';

export interface OpenOptions extends Pick<ServerOptions, 'onCall'> {
  lexical?: boolean;
  server?: string;
  model?: string;
  /** False keeps the server's model from reading, with no test. */
  reads?: false;
}

/** A model's result in the reading test is remembered for a day, since its name may come to stand for other weights. */
const READING_RESULT_MS = 24 * 3600_000;
const READING_TEST_MS = 5 * 60_000;

/** Gives a server's model the reading test, unless it has lately taken it under this name. */
async function canRead(runtime: Runtime, name: string | undefined): Promise<boolean> {
  const file = name && cacheDir('reading-tests', digest(`${READING_TEST_VERSION} ${name}`));
  const takenAt = file && (await stat(file).catch(() => undefined))?.mtimeMs;
  let result: ReadingResult;
  if (file && takenAt && Date.now() - takenAt < READING_RESULT_MS)
    result = JSON.parse(await readFile(file, 'utf8')) as ReadingResult;
  else {
    const taken = await withTimeout(new AbortController().signal, READING_TEST_MS, (signal) =>
      takeReadingTest(runtime, signal),
    ).catch(() => undefined);
    // If the server is down, each question says so.
    if (!taken) return false;
    result = taken;
    if (file) await writeAtomically(file, JSON.stringify(result)).catch(() => undefined);
  }
  if (!result.passed)
    console.error(
      `${runtime.model} failed the reading test on ${result.replies.at(-1)?.tests}, so it only words what Scout is sure of.`,
    );
  return result.passed;
}

export async function openScout(
  folder: string,
  { lexical, server, model, reads, onCall }: OpenOptions,
): Promise<Scout> {
  if (model && !server) throw new Error('--model needs --server, the address of an OpenAI-compatible server.');
  if (server && !/^https?:\/\//.test(server))
    throw new Error(`--server needs an http or https address, not "${server}".`);
  const bundle = await cachedPackage(folder);
  const scout = new Scout(await openKnowledge(bundle));
  const { encoder, reranker } = bundle.settings.models;
  const vectors = lexical ? undefined : await cachedVectors(folder, bundle);
  if (vectors && encoder) scout.useEncoder(await loadNodeEncoder(encoder), vectors);
  if (vectors && reranker && scout.knowledge.hasDocuments) {
    scout.reranker = await loadNodeReranker(reranker).catch((error: Error) => {
      console.error(`The reranker could not be had, so answers go without it: ${error.message}`);
      return undefined;
    });
  }
  if (server) {
    scout.runtime = serverRuntime({ url: server, model, apiKey: process.env.SCOUT_API_KEY, onCall });
    scout.runtime.reads = reads ?? (await canRead(scout.runtime, model && `${server} ${model}`));
  }
  return scout;
}
