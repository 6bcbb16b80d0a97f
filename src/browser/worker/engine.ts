import { MAX_QUESTION } from '../../core/engine/guard/guard.ts';
import { seemsForeign } from '../../core/engine/hosted/known-words.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Answer, CitedSource } from '../../core/engine/types/answer.ts';
import { openKnowledge, type Knowledge } from '../../core/knowledge/knowledge.ts';
import { HEAD_FORMAT, type Head } from '../../core/knowledge/shard-format.ts';
import { openHead } from '../../core/knowledge/shard-reader.ts';
import { loadLanguage } from '../../core/language/language.ts';
import { matchLanguage } from '../../core/language/locale.ts';
import { fill } from '../../core/language/text/text.ts';
import type { CountingRuntime, Usage } from '../../core/runtime/usage.ts';
import type { PackageFiles, SiteManifest } from '../../core/site/site-manifest.ts';
import type { StoredModel } from '../downloads/download-state.ts';
import type { AnswerGenerator } from '../runtimes/probe.ts';
import type { Loader } from './loader.ts';
import type {
  ActiveRuntime,
  ListedModel,
  OpenedPackage,
  LoadOutcome,
  SiteLocation,
  Question,
  Reply,
  ReportProgress,
} from './messages.ts';
import type { OtherPackages } from './other-packages.ts';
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

async function openFiles(site: SiteLocation, files: PackageFiles): Promise<Knowledge> {
  // Fetch the language's code in parallel with the bundle.
  const [bundle] = await Promise.all([fetchBundle(site.knowledge, files.bundle), loadLanguage(files.language)]);
  const isHead = (bundle as Partial<Head> | null)?.format === HEAD_FORMAT;
  return isHead ? openHead(bundle as Head, (name) => fetchShard(site.knowledge, name)) : openKnowledge(bundle);
}

/** What the worker exposes to the page. It answers one question at a time. */
export class Engine {
  private opened?: {
    scout: Scout<AnswerGenerator>;
    loader: () => Promise<Loader>;
    /** Absent if the site has one package. */
    others?: () => Promise<OtherPackages>;
    dev: boolean;
  };
  private askController?: AbortController;

  async open(site: SiteLocation, known?: SiteManifest): Promise<OpenedPackage> {
    const manifest = known ?? (await fetchManifest(site.knowledge));
    const { packages } = manifest;
    const language = matchLanguage(
      site.languages,
      packages.map((each) => each.language),
    );
    const files = packages.find((each) => each.language === language) ?? packages[0];
    const knowledge = await openFiles(site, files);
    const models = { ...knowledge.settings.models, ...site.models };
    if (!knowledge.hasDocuments) delete models.reranker;
    const scout = new Scout<AnswerGenerator>(knowledge);
    let loader: Promise<Loader> | undefined;
    // Imported lazily, so that a quoted answer does not wait for the model loader.
    const findLoader = async (): Promise<Loader> => {
      const { Loader, findOffers } = await import('./loader.ts');
      return new Loader(scout, await findOffers(site, manifest, files, models, knowledge));
    };
    let others: OtherPackages | undefined;
    const findOthers = async (): Promise<OtherPackages> => {
      const { OtherPackages } = await import('./other-packages.ts');
      return (others ??= new OtherPackages(
        packages.filter((each) => each !== files),
        (each) => openFiles(site, each),
      ));
    };
    this.opened = {
      scout,
      loader: () => (loader ??= findLoader()),
      others: packages[1] && findOthers,
      dev: manifest.dev === true,
    };
    const { settings } = knowledge;
    const greeting = fill(knowledge.language.data.notices.greeting[0] ?? '', { name: settings.name });
    return { settings, greeting, manifest, bundle: files.bundle };
  }

  async offers(): Promise<ListedModel[]> {
    return (await this.openPackage.loader()).list();
  }

  async load(id: string, onProgress: ReportProgress, onStart: () => Promise<void>): Promise<LoadOutcome> {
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
    const { dev } = this.openPackage;
    // An AbortSignal cannot cross from the page, so `stop` is a call of its own.
    this.askController = new AbortController();
    const other = await this.otherFor(text.slice(0, MAX_QUESTION));
    const scout = other ?? this.openPackage.scout;
    const language = other?.knowledge.settings.language;
    const { runtime } = scout;
    const result = await scout.ask(text, {
      // Its ids and words mean nothing to another package.
      memory: memory?.language === language ? memory : undefined,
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
      answer: { ...forVisitor(result.answer), ...(language && { language }) },
      memory: { ...result.memory, language },
      runtime: describe(runtime),
      ownerTrace: explanation ? { ...trace, explanation } : undefined,
    };
  }

  async isOutdated(sources: CitedSource[], language?: string): Promise<boolean> {
    const { scout, others } = this.openPackage;
    const quoted = language ? await (await others?.())?.inLanguage(language) : scout;
    return !quoted || (await import('./outdated.ts')).isOutdated(sources, quoted.knowledge);
  }

  /** Undefined unless the model runs on the device. */
  async usage(): Promise<Usage | undefined> {
    return (this.openPackage.scout.runtime as Partial<CountingRuntime> | undefined)?.usage?.();
  }

  stop(): void {
    this.askController?.abort();
  }

  /** The package of the question's language, if the site has one and it is not the page's. */
  private async otherFor(question: string): Promise<Scout<AnswerGenerator> | undefined> {
    const { scout, others } = this.openPackage;
    if (!others) return undefined;
    await scout.knowledge.loadWords(question);
    if (!seemsForeign(question, scout.knowledge)) return undefined;
    // Offline the code may not arrive, and the page's package answers.
    return (await others().catch(() => undefined))?.choose(question);
  }

  private get openPackage(): NonNullable<Engine['opened']> {
    if (!this.opened) throw new Error('No knowledge package is open.');
    return this.opened;
  }
}
