import type { Answer } from '../../engine/answer.ts';
import { Scout } from '../../engine/scout.ts';
import { openKnowledge } from '../../knowledge/knowledge.ts';
import type { Settings } from '../../knowledge/settings.ts';
import { loadLanguage } from '../../language/language.ts';
import type { Writer } from '../../runtime/offer.ts';
import type { CountingRuntime, Usage } from '../../runtime/usage.ts';
import { matchLanguage } from '../languages.ts';
import type { Consent, ModelStatus, Place, Question, Reply, StartOptions, StatusListener } from '../protocol.ts';
import { Models, type Offers } from './models.ts';
import { findOffers } from './offers.ts';
import { fetchBundle, fetchManifest } from './site-files.ts';

/** Drafts are unverified, and a server's error may quote one. */
function forVisitor(answer: Answer): Answer {
  const { stages, runtime, model, ended } = answer.trace;
  return { ...answer, trace: { stages, runtime, model, ended, drafts: [] } };
}

/** What the worker exposes to the page. It answers one question at a time. */
export class Engine {
  private opened?: { scout: Scout<Writer>; offers: () => Promise<Offers>; dev: boolean };
  private models?: Models;
  private asking?: AbortController;

  async open(place: Place): Promise<Settings> {
    const manifest = await fetchManifest(place.knowledge);
    const { packages } = manifest;
    const language = matchLanguage(
      place.languages,
      packages.map((each) => each.language),
    );
    const files = packages.find((each) => each.language === language) ?? packages[0];
    // The language's code is fetched beside the bundle, and not after it.
    const [bundle] = await Promise.all([fetchBundle(place.knowledge, files.bundle), loadLanguage(files.language)]);
    const knowledge = await openKnowledge(bundle);
    const models = { ...knowledge.settings.models, ...place.models };
    if (!knowledge.hasDocuments) delete models.reranker;
    this.opened = {
      scout: new Scout<Writer>(knowledge),
      offers: () => findOffers(place, manifest, files, models),
      dev: manifest.dev === true,
    };
    return knowledge.settings;
  }

  startModels(options: StartOptions, onStatus: StatusListener): void {
    this.models = new Models(this.parts.scout, this.parts.offers, options, onStatus);
  }

  accept(consent: Consent): Promise<ModelStatus> {
    if (!this.models) throw new Error('The models have not been started.');
    return this.models.accept(consent);
  }

  pause(): void {
    this.models?.pause();
  }

  async ask({ text, memory, about }: Question, onUpdate: (answer: Answer) => void): Promise<Reply> {
    const { scout, dev } = this.parts;
    const { runtime } = scout;
    // An AbortSignal cannot cross from the page, so `stop` is a call of its own.
    this.asking = new AbortController();
    const result = await scout.ask(text, {
      memory,
      about,
      signal: this.asking.signal,
      onUpdate: (answer) => onUpdate(forVisitor(answer)),
    });
    const { trace } = result.answer;
    if (runtime && trace.ended === 'error') this.models?.stepDown(runtime);
    const explanation = dev && (await import('../../engine/explain.ts')).explain(result.plan);
    return {
      answer: forVisitor(result.answer),
      memory: result.memory,
      ownerTrace: explanation ? { ...trace, explanation } : undefined,
    };
  }

  /** Only a model on the device counts its work. */
  async usage(): Promise<Usage | undefined> {
    return (this.parts.scout.runtime as Partial<CountingRuntime> | undefined)?.usage?.();
  }

  stop(): void {
    this.asking?.abort();
  }

  private get parts(): NonNullable<Engine['opened']> {
    if (!this.opened) throw new Error('No knowledge package is open.');
    return this.opened;
  }
}
