import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { CPU_MODELS, GPU_MODELS, gpuBuild } from '../../core/models/catalogue.ts';
import { MODELS_FOLDER, type SiteManifest } from '../../core/site/site-manifest.ts';
import { hostedDigests, hubDigests } from '../downloads/digests.ts';
import { hostedFolder, hubFolder } from '../downloads/model-files.ts';
import { isSoftware, requestAdapter } from '../platform/device.ts';
import type { Run } from './results.ts';

const LISTING_MS = 10_000;

export async function describeDevice(): Promise<Run['device']> {
  const adapter = await requestAdapter();
  const { vendor, architecture, description } = adapter?.info ?? {};
  return {
    userAgent: navigator.userAgent,
    cores: navigator.hardwareConcurrency,
    isolated: crossOriginIsolated,
    ...(adapter && {
      adapter: {
        vendor,
        architecture,
        description,
        hardware: !isSoftware(adapter),
        f16: adapter.features.has('shader-f16'),
      },
    }),
  };
}

/** One digest for a model, from the SHA-256s that its download is verified against. Undefined if none is listed. */
export async function modelDigest(
  name: string,
  f16: boolean,
  site: string,
  { models }: SiteManifest,
): Promise<string | undefined> {
  const gpu = GPU_MODELS.get(name);
  const gguf = CPU_MODELS.get(name)?.gguf;
  const build = gpu && gpuBuild(gpu, f16 ? 'q4f16_1' : 'q4f32_1');
  const folder = models.includes(name) && hostedFolder(new URL(MODELS_FOLDER, site).href, name);
  const prefix = folder
    ? folder + (build?.folder ?? '')
    : hubFolder(build?.repository ?? gguf?.repository ?? name) + (gguf?.path ?? '');
  const listed = await (folder ? hostedDigests(folder) : hubDigests(prefix, AbortSignal.timeout(LISTING_MS)));
  const digests = [...listed].flatMap(([url, digest]) => (url.startsWith(prefix) ? digest : [])).sort();
  return digests.length > 1 ? bytesToHex(sha256(digests.join('\n'))) : digests[0];
}
