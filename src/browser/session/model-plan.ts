import { loadedOf, RUNTIME_CODE_NAME, type Download } from '../downloads/download-state.ts';
import type { FailureCause } from '../downloads/failure.ts';
import { idOf, type ActiveRuntime, type ListedModel, type ModelStatus } from '../worker/messages.ts';

export const HOSTED = 'hosted';

/** Everything that decides which model to load next. */
export interface ModelState {
  offers: ListedModel[];
  /** The models could not be listed, as when the code that lists them did not download. */
  listingFailed?: boolean;
  downloads: { get(id: string): Download | undefined };
  /** The ids of the models loaded in this page's worker. */
  loaded: Set<string>;
  runtime?: ActiveRuntime;
  /** The id of the model that the worker is loading. */
  loading?: string;
  /** Failures on this page. Those that would recur on other pages are also saved in `downloads`. */
  failures: Map<string, FailureCause>;
  allowsHosted: boolean;
}

export const isSearchModel = ({ part }: ListedModel): boolean => part === 'encoder';
export const hasArrived = ({ downloads }: ModelState, id: string): boolean => downloads.get(id)?.state === 'arrived';
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function failureOf({ failures, downloads }: ModelState, id: string): FailureCause | undefined {
  const download = downloads.get(id);
  return failures.get(id) ?? (download?.state === 'failed' ? download.cause : undefined);
}

/** The failures that a smaller model may not have. */
const TOO_LARGE: (FailureCause | undefined)[] = ['memory', 'crashed', 'slow'];

/** After nonsense at 16 bits, the same model is offered again in its other build. */
function isBarred(state: ModelState, id: string): boolean {
  return ![undefined, 'precision'].includes(failureOf(state, id));
}

/** The runtimes on offer. A stand-in is among them if it is stored, or once its model has proved too large. */
function runtimesIn(state: ModelState): ListedModel[] {
  const isNeeded = ({ standsInFor, cached }: ListedModel): boolean =>
    !standsInFor || cached || TOO_LARGE.includes(failureOf(state, standsInFor));
  return state.offers.filter((offer) => !isSearchModel(offer) && isNeeded(offer));
}

/** Whether the model may load without asking: it is already stored, or the visitor has consented. */
export function isAllowed({ downloads, allowsHosted }: ModelState, { id, cached }: ListedModel): boolean {
  const state = downloads.get(id)?.state;
  return id === HOSTED ? allowsHosted : state === 'downloading' || (cached && state !== 'deleted');
}

function isHalted({ downloads }: ModelState, { id }: Pick<ListedModel, 'id'>): boolean {
  return ['paused', 'interrupted'].includes(downloads.get(id)?.state ?? '');
}

function activeIn({ runtime, failures }: ModelState): ActiveRuntime | undefined {
  return runtime && failures.get(idOf(runtime)) !== 'gateway' ? runtime : undefined;
}

/**
 * The models left to load: the search models, then one runtime. An allowed runtime is preferred, then one whose
 * download was halted, then the best.
 */
export function modelsToLoad(state: ModelState): ListedModel[] {
  const { offers, loaded } = state;
  const isWanted = ({ id }: ListedModel): boolean => !loaded.has(id) && !isBarred(state, id);
  const search = offers.filter(isSearchModel);
  const [encoder] = search;
  // The reranker is of no use without the encoder.
  const hasEncoder = encoder && (loaded.has(encoder.id) || isWanted(encoder));
  const runtimes = activeIn(state) ? [] : runtimesIn(state).filter(isWanted);
  const runtime =
    runtimes.find((offer) => isAllowed(state, offer)) ??
    runtimes.find((offer) => isHalted(state, offer)) ??
    runtimes[0];
  return [...(hasEncoder ? search.filter(isWanted) : []), ...(runtime ? [runtime] : [])];
}

/** The first allowed model that is left to load. The reranker waits until the encoder has loaded. */
export function nextStep(state: ModelState): ListedModel | undefined {
  return modelsToLoad(state).find((step, at) => isAllowed(state, step) && !(at > 0 && isSearchModel(step)));
}

/** The model to show as loading. A paused download takes a moment to abort, but is shown as paused at once. */
function loadingIn(state: ModelState): string | undefined {
  const { loading: id } = state;
  return id && !isHalted(state, { id }) ? id : nextStep(state)?.id;
}

/** The models to ask consent for. Halted downloads are proposed alone, so that "Resume" never starts a new download. */
export function proposedModels(state: ModelState): ListedModel[] {
  if (loadingIn(state)) return [];
  const steps = modelsToLoad(state).filter((step) => !isAllowed(state, step));
  const halted = steps.filter((step) => isHalted(state, step));
  return halted.length > 0 ? halted : steps;
}

export function statusOf(state: ModelState): ModelStatus {
  const { offers, downloads, loaded, allowsHosted } = state;
  const steps = proposedModels(state);
  const last = steps.at(-1);
  const loading = loadingIn(state);
  const halt = last && isHalted(state, last) ? downloads.get(last.id) : undefined;
  const downloading = offers.flatMap(({ id }) => (downloads.get(id)?.state === 'downloading' ? id : []));
  const bytesOf = (each: ListedModel[]): number => sum(each.map(({ bytes }) => bytes));
  // One progress bar covers the downloads that were accepted together.
  const batch = [
    ...offers.filter(({ id }) => hasArrived(state, id)),
    ...modelsToLoad(state).filter(({ id, cached }) => !cached && loadedOf(downloads.get(id)) !== undefined),
  ];
  const total = bytesOf(batch);
  const arrived = sum(batch.map(({ id, bytes }) => Math.min(loadedOf(downloads.get(id)) ?? bytes, bytes)));

  const active = activeIn(state);
  const failures = offers.flatMap(({ id, model }) => {
    const cause = failureOf(state, id);
    // A model on the device has taken the gateway's place for this page.
    return cause && !(cause === 'gateway' && active) ? { model, cause } : [];
  });
  if (state.listingFailed) failures.push({ model: RUNTIME_CODE_NAME, cause: 'code' });
  const runtimes = runtimesIn(state);
  const [encoder] = offers.filter(isSearchModel);
  // A failed encoder counts as overall failure only if no runtime is on offer.
  const needed = runtimes.length > 0 ? runtimes : encoder ? [encoder] : [];
  const isLost = ({ id }: ListedModel): boolean => isBarred(state, id) && (id === HOSTED || !loaded.has(id));
  return {
    active,
    proposal: last && { part: last.part, model: last.model, bytes: bytesOf(steps) },
    searchBytes: steps.some(isSearchModel) ? bytesOf(steps.filter(isSearchModel)) : undefined,
    isSearchReady: !!encoder && loaded.has(encoder.id),
    loading,
    progress: halt || loading ? { loaded: halt || downloading.length > 0 ? arrived : total, total } : undefined,
    halted: halt?.state as ModelStatus['halted'],
    cause: (loading ? downloads.get(loading) : halt)?.cause,
    failures,
    failed: state.listingFailed ?? (!loading && needed.length > 0 && needed.every(isLost)),
    agreed: [...downloading, ...(allowsHosted ? [HOSTED] : [])],
  };
}
