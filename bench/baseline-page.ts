import { findOffers } from '../src/element/worker/offers.ts';
import { fetchBundle, fetchManifest } from '../src/element/worker/site-files.ts';
import type { Runtime } from '../src/engine/runtime.ts';
import { openKnowledge } from '../src/knowledge/knowledge.ts';
import { NO_MODEL } from '../src/runtime/catalogue.ts';
import type { Question, Timed } from './answers.ts';
import { askBaseline } from './baseline.ts';

declare global {
  var loadBaseline: (model: string) => Promise<void>;
  var baseline: (question: Question) => Promise<Timed>;
}

/** Scout's own loader, so that the model's threads, batches and cache are the same on both sides. */
globalThis.loadBaseline = async (cpu) => {
  const site = new URL('/', location.href).href;
  const manifest = await fetchManifest(site);
  const [files] = manifest.packages;
  const knowledge = await openKnowledge(await fetchBundle(site, files.bundle));
  const { runtimes } = await findOffers({ knowledge: site, languages: [] }, manifest, files, { cpu, webgpu: NO_MODEL });
  const runtime = await runtimes[0]?.load({ signal: new AbortController().signal, onProgress: () => undefined });
  if (!runtime) throw new Error(`${cpu} is not offered on this machine.`);
  globalThis.baseline = (question) => askBaseline(question, knowledge, runtime as Runtime);
};
