import { loadedOf, type Download } from '../downloads/download-state.ts';
import type { FailureCause } from '../downloads/failure.ts';
import { RUNTIME_CODE_NAME } from '../downloads/stored-model.ts';
import { idOf, type Active, type Listed, type ModelStatus } from '../worker/messages.ts';

export const HOSTED = 'hosted';

/** All that the choice of the next model rests on. */
export interface Situation {
  offers: Listed[];
  /** The code that finds them did not arrive. */
  isUnlisted?: boolean;
  downloads: { get(id: string): Download | undefined };
  /** In this page's worker. */
  loaded: Set<string>;
  runtime?: Active;
  /** The one that the worker is busy with. */
  loading?: string;
  /** On this page. Those that would recur on any other are in `downloads` too. */
  failures: Map<string, FailureCause>;
  allowsHosted: boolean;
  /** The sizes of the downloads that were agreed to together, so that one bar can show them all. */
  batch: Map<string, number>;
}

export const isSearch = ({ part }: Listed): boolean => part === 'encoder';
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function failureOf({ failures, downloads }: Situation, id: string): FailureCause | undefined {
  const download = downloads.get(id);
  return failures.get(id) ?? (download?.state === 'failed' ? download.cause : undefined);
}

/** It is on the device, or the visitor has agreed to it. */
export function isAllowed({ downloads, allowsHosted }: Situation, { id, cached }: Listed): boolean {
  const state = downloads.get(id)?.state;
  return id === HOSTED ? allowsHosted : state === 'downloading' || (cached && state !== 'deleted');
}

function isHalted({ downloads }: Situation, { id }: Pick<Listed, 'id'>): boolean {
  return ['paused', 'interrupted'].includes(downloads.get(id)?.state ?? '');
}

function activeIn({ runtime, failures }: Situation): Active | undefined {
  return runtime && failures.get(idOf(runtime)) !== 'gateway' ? runtime : undefined;
}

/** What is left to load: the search models, then one runtime, the best that needs no asking or else the best. */
export function stepsOf(situation: Situation): Listed[] {
  const { offers, loaded } = situation;
  const isWanted = ({ id }: Listed): boolean => !loaded.has(id) && !failureOf(situation, id);
  const search = offers.filter(isSearch);
  const [encoder] = search;
  // The reranker is of no use without the encoder.
  const hasEncoder = encoder && (loaded.has(encoder.id) || isWanted(encoder));
  const runtimes = activeIn(situation) ? [] : offers.filter((offer) => !isSearch(offer) && isWanted(offer));
  const runtime =
    runtimes.find((offer) => isAllowed(situation, offer)) ??
    runtimes.find((offer) => isHalted(situation, offer)) ??
    runtimes[0];
  return [...(hasEncoder ? search.filter(isWanted) : []), ...(runtime ? [runtime] : [])];
}

export function nextStep(situation: Situation): Listed | undefined {
  return stepsOf(situation).find((step, at) => isAllowed(situation, step) && !(at > 0 && isSearch(step)));
}

/** A download that has been paused takes a moment to end, but is over for the visitor. */
function loadingIn(situation: Situation): string | undefined {
  const { loading: id } = situation;
  return id && !isHalted(situation, { id }) ? id : nextStep(situation)?.id;
}

/** What the visitor is asked about. Resuming the search models must not start a download that was never agreed to. */
export function proposed(situation: Situation): Listed[] {
  if (loadingIn(situation)) return [];
  const steps = stepsOf(situation).filter((step) => !isAllowed(situation, step));
  const halted = steps.filter((step) => isHalted(situation, step));
  return halted.length > 0 ? halted : steps;
}

export function statusOf(situation: Situation): ModelStatus {
  const { offers, downloads, loaded, batch, allowsHosted } = situation;
  const steps = proposed(situation);
  const last = steps.at(-1);
  const loading = loadingIn(situation);
  const halt = last && isHalted(situation, last) ? downloads.get(last.id) : undefined;
  const downloading = offers.flatMap(({ id }) => (downloads.get(id)?.state === 'downloading' ? id : []));
  const total = sum([...batch.values()]);
  const arrived = sum([...batch].map(([id, bytes]) => Math.min(loadedOf(downloads.get(id)) ?? bytes, bytes)));
  const bytesOf = (each: Listed[]): number => sum(each.map(({ bytes }) => bytes));

  const active = activeIn(situation);
  const failures = offers.flatMap(({ id, model }) => {
    const cause = failureOf(situation, id);
    // A model on the device has taken the gateway's place for this page.
    return cause && !(cause === 'gateway' && active) ? { model, cause } : [];
  });
  if (situation.isUnlisted) failures.push({ model: RUNTIME_CODE_NAME, cause: 'code' });
  const runtimes = offers.filter((offer) => !isSearch(offer));
  const [encoder] = offers.filter(isSearch);
  // The encoder's failure matters only where it was all that there was to offer.
  const needed = runtimes.length > 0 ? runtimes : encoder ? [encoder] : [];
  const isLost = ({ id }: Listed): boolean => !!failureOf(situation, id) && (id === HOSTED || !loaded.has(id));
  return {
    active,
    proposal: last && { part: last.part, model: last.model, bytes: bytesOf(steps) },
    searchBytes: steps.some(isSearch) ? bytesOf(steps.filter(isSearch)) : undefined,
    isSearchReady: !!encoder && loaded.has(encoder.id),
    loading,
    progress: halt || loading ? { loaded: halt || downloading.length > 0 ? arrived : total, total } : undefined,
    halted: halt?.state as ModelStatus['halted'],
    cause: halt && 'cause' in halt ? halt.cause : undefined,
    failures,
    failed: situation.isUnlisted ?? (!loading && needed.length > 0 && needed.every(isLost)),
    agreed: [...downloading, ...(allowsHosted ? [HOSTED] : [])],
  };
}
