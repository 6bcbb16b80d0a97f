import { Scout } from '../../core/engine/scout.ts';
import type { Answer } from '../../core/engine/types/answer.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { HEAD_FORMAT, type Head } from '../../core/knowledge/shard-format.ts';
import { openHead } from '../../core/knowledge/shard-reader.ts';
import { loadLanguage } from '../../core/language/language.ts';
import { matchLanguage } from '../../core/language/text/match-language.ts';
import type { CountingRuntime, Usage } from '../../core/runtime/usage.ts';
import type { SiteManifest } from '../../core/site/site-manifest.ts';
import type { StoredModel } from '../downloads/stored-model.ts';
import type { AnswerGenerator } from '../runtimes/offer.ts';
import type { Loader } from './loader.ts';
import type { Active, Listed, Opened, Outcome, SiteLocation, Question, Reply } from './messages.ts';
import { fetchBundle, fetchManifest, fetchShard } from './site-files.ts';

/** Drafts are unverified, and a server's error may quote one. */
function forVisitor(answer: Answer): Answer {
  const { stages, runtime, model, ended } = answer.trace;
  return { ...answer, trace: { stages, runtime, model, ended, drafts: [] } };
}

function describe(runtime: AnswerGenerator | undefined): Active | undefined {
  return (
    runtime && { name: runtime.name, model: runtime.model, ...('word' in runtime && { deadline: runtime.deadline }) }
  );
}

/** What the worker exposes to the page. It answers one question at a time. */
export class Engine {
  private opened?: { scout: Scout<AnswerGenerator>; loader: () => Promise<Loader>; dev: boolean };
  private asking?: AbortController;

  async open(place: SiteLocation, known?: SiteManifest): Promise<Opened> {
    const manifest = known ?? (await fetchManifest(place.knowledge));
    const { packages } = manifest;
    const language = matchLanguage(
      place.languages,
      packages.map((each) => each.language),
    );
    const files = packages.find((each) => each.language === language) ?? packages[0];
    // The language's code is fetched beside the bundle, and not after it.
    const [bundle] = await Promise.all([fetchBundle(place.knowledge, files.bundle), loadLanguage(files.language)]);
    const isHead = (bundle as Partial<Head> | null)?.format === HEAD_FORMAT;
    const knowledge = await (isHead
      ? openHead(bundle as Head, (name) => fetchShard(place.knowledge, name))
      : openKnowledge(bundle));
    const models = { ...knowledge.settings.models, ...place.models };
    if (!knowledge.hasDocuments) delete models.reranker;
    const scout = new Scout<AnswerGenerator>(knowledge);
    let loader: Promise<Loader> | undefined;
    // A quoted answer does not wait for this code.
    const findLoader = async (): Promise<Loader> => {
      const { Loader, findOffers } = await import('./loader.ts');
      return new Loader(scout, await findOffers(place, manifest, files, models));
    };
    this.opened = { scout, loader: () => (loader ??= findLoader()), dev: manifest.dev === true };
    return { settings: knowledge.settings, manifest };
  }

  async offers(): Promise<Listed[]> {
    return (await this.parts.loader()).list();
  }

  async load(id: string, onProgress: (loaded: number) => unknown, onStart: () => Promise<void>): Promise<Outcome> {
    const outcome = await (await this.parts.loader()).load(id, onProgress, onStart);
    return { ...outcome, runtime: describe(this.parts.scout.runtime) };
  }

  async abortLoad(): Promise<void> {
    (await this.parts.loader()).abort();
  }

  /** This and `eraseModel` need no open package. */
  async storedModels(): Promise<StoredModel[]> {
    return (await import('../downloads/stored-models.ts')).storedModels();
  }

  async eraseModel(name: string): Promise<void> {
    return (await import('../downloads/stored-models.ts')).eraseModel(name);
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
    // A gateway may be back by the next question. A model that has failed must be loaded again.
    if (runtime && trace.ended === 'error' && !('word' in runtime)) {
      scout.runtime = undefined;
      runtime.dispose().catch(() => undefined);
    }
    const explanation = dev && (await import('../../core/engine/plan/explain.ts')).explain(result.plan);
    return {
      answer: forVisitor(result.answer),
      memory: result.memory,
      runtime: describe(runtime),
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
