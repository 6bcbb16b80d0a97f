import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { serverRuntime } from '../../core/openai/server-runtime.ts';
import { loadNodeEncoder, loadNodeReranker } from '../models/search-models.ts';
import { cachedPackage, cachedVectors } from './package-cache.ts';

export interface OpenOptions {
  lexical?: boolean;
  server?: string;
  model?: string;
}

export async function openScout(folder: string, { lexical, server, model }: OpenOptions): Promise<Scout> {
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
  if (server) scout.runtime = serverRuntime({ url: server, model, apiKey: process.env.SCOUT_API_KEY });
  return scout;
}
