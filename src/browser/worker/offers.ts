import { quoteWhole } from '../../core/engine/decide/excerpt.ts';
import { isLongProse } from '../../core/engine/decide/make-contract.ts';
import { buildOf } from '../../core/engine/hosted/protocol.ts';
import type { Encoder, Reranker } from '../../core/engine/types/runtime.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { ModelChoices } from '../../core/knowledge/settings.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { NO_MODEL } from '../../core/models/catalogue.ts';
import { MODELS_FOLDER, vectorFiles, type SiteManifest, type PackageFiles } from '../../core/site/site-manifest.ts';
import { encoderOffer, probe, rerankerOffer, type AnswerGenerator, type ModelOffer } from '../runtimes/probe.ts';
import type { SiteLocation } from './messages.ts';

export interface EncoderOffer extends ModelOffer<Encoder> {
  /** The URLs of the package's vectors, which `bytes` counts. */
  vectors: string[];
  /** `scout dev` serves them, and sends an empty file while it is still making them. */
  isDev?: boolean;
}

export interface Offers {
  /** Best first. */
  runtimes: ModelOffer<AnswerGenerator>[];
  encoder?: EncoderOffer;
  reranker?: ModelOffer<Reranker>;
  /** The search models need no consent. */
  autoload?: boolean;
}

/**
 * The CPU model only words what the plan has settled: facts to compare and describe, or prose that takes a while to read.
 * The default one knows only English.
 */
function isCpuUseful({ cpu }: ModelChoices, knowledge: Knowledge): boolean {
  const { settings, sources, vocabulary } = knowledge;
  if (!cpu && baseLanguage(settings.language) !== 'en') return false;
  // A package that is large enough to be sharded is not fetched to find out.
  const isSharded = vocabulary.length === 0;
  return (
    isSharded ||
    sources.some(
      (source) =>
        source.fact ?? source.cuts ?? isLongProse({ ...quoteWhole(source, knowledge), fixed: false }, knowledge),
    )
  );
}

/** What this device can load for a package. The encoder is of no use without the vectors, so they come together. */
export async function findOffers(
  site: SiteLocation,
  manifest: SiteManifest,
  files: PackageFiles,
  chosen: ModelChoices,
  knowledge: Knowledge,
): Promise<Offers> {
  const models = isCpuUseful(chosen, knowledge) ? chosen : { ...chosen, cpu: NO_MODEL };
  const { bundle, vectors } = files;
  const modelsUrl = new URL(`${MODELS_FOLDER}/`, site.knowledge).href;
  const options = { models, endpoint: site.endpoint, build: buildOf(bundle), modelsUrl, selfHosted: manifest.models };
  const runtimes = await probe(options);
  const offer = encoderOffer(options);
  if (!offer || !vectors) return { runtimes };
  return {
    runtimes,
    autoload: models.autoload,
    reranker: rerankerOffer(options),
    encoder: {
      ...offer,
      get bytes() {
        return offer.bytes + (vectors.bytes ?? 0);
      },
      isDev: manifest.dev,
      vectors: vectorFiles(files).map((path) => new URL(path, site.knowledge).href),
    },
  };
}
