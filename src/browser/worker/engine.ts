import { Scout } from '../../core/engine/scout.ts';
import type { Answer, CitedSource } from '../../core/engine/types/answer.ts';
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
import type {
  ActiveRuntime,
  ListedModel,
  OpenedPackage,
  LoadOutcome,
  SiteLocation,
  Question,
  Reply,
} from './messages.ts';
import { fetchBundle, fetchManifest, fetchShard } from './site-files.ts';

/** Strips the trace of drafts and errors: drafts are unverified, and a server's error may quote one. */
function forVisitor(answer: Answer): Answer {
  const { stages, runtime, model, ended } = answer.trace;
  return { ...answer, trace: { stages, runtime, model, ended, drafts: [] } };
}

function describe(runtime: AnswerGenerator | undefined): ActiveRuntime | undefined {
  if (!runtime) return undefined;
  const { name, model, readingTest } = runtime as AnswerGenerator & Pick<ActiveRuntime, 'readingTest'>;
  return { name, model, ...('word' in runtime && { deadline: runtime.deadline }), ...(readingTest && { readingTest }) };
}

/** What the worker exposes to the page. It answers one question at a time. */
export class Engine {
  private opened?: { scout: Scout<AnswerGenerator>; loader: () => Promise<Loader>; dev: boolean };
  private askController?: AbortController;

  async open(site: SiteLocation, known?: SiteManifest): Promise<OpenedPackage> {
    const manifest = known ?? (await fetchManifest(site.knowledge));
    const { packages } = manifest;
    const language = matchLanguage(
      site.languages,
      packages.map((each) => each.language),
    );
    const files = packages.find((each) => each.language === language) ?? packages[0];
    // Fetch the language's code in parallel with the bundle.
    const [bundle] = await Promise.all([fetchBundle(site.knowledge, files.bundle), loadLanguage(files.language)]);
    const isHead = (bundle as Partial<Head> | null)?.format === HEAD_FORMAT;
    const knowledge = await (isHead
      ? openHead(bundle as Head, (name) => fetchShard(site.knowledge, name))
      : openKnowledge(bundle));
    const models = { ...knowledge.settings.models, ...site.models };
    if (!knowledge.hasDocuments) delete models.reranker;
    const scout = new Scout<AnswerGenerator>(knowledge);
    let loader: Promise<Loader> | undefined;
    // Imported lazily, so that a quoted answer does not wait for the model loader.
    const findLoader = async (): Promise<Loader> => {
      const { Loader, findOffers } = await import('./loader.ts');
      return new Loader(scout, await findOffers(site, manifest, files, models, knowledge));
    };
    this.opened = { scout, loader: () => (loader ??= findLoader()), dev: manifest.dev === true };
    return { settings: knowledge.settings, manifest, bundle: files.bundle };
  }

  async offers(): Promise<ListedModel[]> {
    return (await this.openPackage.loader()).list();
  }

  async load(id: string, onProgress: (loaded: number) => unknown, onStart: () => Promise<void>): Promise<LoadOutcome> {
    const outcome = await (await this.openPackage.loader()).load(id, onProgress, onStart);
    return { ...outcome, runtime: describe(this.openPackage.scout.runtime) };
  }

  async abortLoad(): Promise<void> {
    (await this.openPackage.loader()).abort();
  }

  /** This and `eraseModel` need no open package. */
  async storedModels(): Promise<StoredModel[]> {
    return (await import('../downloads/stored-models.ts')).storedModels();
  }

  async eraseModel(name: string): Promise<void> {
    return (await import('../downloads/stored-models.ts')).eraseModel(name);
  }

  async ask({ text, memory, about }: Question, onUpdate: (answer: Answer) => void): Promise<Reply> {
    const { scout, dev } = this.openPackage;
    const { runtime } = scout;
    // An AbortSignal cannot cross from the page, so `stop` is a call of its own.
    this.askController = new AbortController();
    const result = await scout.ask(text, {
      memory,
      about,
      signal: this.askController.signal,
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

  async isOutdated(sources: CitedSource[]): Promise<boolean> {
    return (await import('./outdated.ts')).isOutdated(sources, this.openPackage.scout.knowledge);
  }

  /** Undefined unless the model runs on the device. */
  async usage(): Promise<Usage | undefined> {
    return (this.openPackage.scout.runtime as Partial<CountingRuntime> | undefined)?.usage?.();
  }

  stop(): void {
    this.askController?.abort();
  }

  private get openPackage(): NonNullable<Engine['opened']> {
    if (!this.opened) throw new Error('No knowledge package is open.');
    return this.opened;
  }
}
