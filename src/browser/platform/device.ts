import type { GpuModel, Precision } from '../../core/models/catalogue.ts';

/** The parts of WebGPU's adapter that are needed to choose a model. */
export interface Adapter {
  info?: { isFallbackAdapter?: boolean; vendor?: string; architecture?: string; description?: string };
  /** Where browsers kept the flag before it moved to `info`. */
  isFallbackAdapter?: boolean;
  features: { has(feature: string): boolean };
  limits: {
    maxBufferSize: number;
    maxStorageBufferBindingSize: number;
    maxComputeWorkgroupStorageSize: number;
    maxStorageBuffersPerShaderStage: number;
  };
}

/** A worker's navigator. Browsers leave out what they lack, and plain HTTP has no GPU, storage or locks. */
interface Device {
  userAgent: string;
  /** Gigabytes, in Chromium only. */
  deviceMemory?: number;
  gpu?: { requestAdapter(options: { powerPreference: 'high-performance' }): Promise<Adapter | null> };
  connection?: { saveData?: boolean };
  storage?: StorageManager;
  locks?: LockManager;
}

const device = (): Device => navigator;

const MIB = 2 ** 20;
const GIB = 2 ** 30;
/** How much of a device's memory a model may take. A phone kills a tab long before its memory is used up. */
const MEMORY_SHARE = { phone: 0.2, other: 0.6 };
const PHONE = /Android|iPhone|iPad|Mobile/;
/** Not every software renderer calls itself a fallback. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

/** A tab that runs out of memory is killed with nothing to catch, so this is decided beforehand. */
export function hasMemoryFor(megabytes: number): boolean {
  const { userAgent, deviceMemory } = device();
  const phone = PHONE.test(userAgent);
  if (deviceMemory === undefined) return !phone;
  return megabytes <= deviceMemory * 1024 * MEMORY_SHARE[phone ? 'phone' : 'other'];
}

/** Whether the visitor has turned on data saving. Only Chromium reports it. */
export function savesData(): boolean {
  return device().connection?.saveData === true;
}

export async function hasRoomFor(bytes: number): Promise<boolean> {
  const estimate = await device()
    .storage?.estimate()
    .catch(() => undefined);
  return (estimate?.quota ?? Infinity) - (estimate?.usage ?? 0) >= bytes;
}

/** WebLLM asks with the same preference, so it gets the adapter that is judged here. */
export async function requestAdapter(): Promise<Adapter | undefined> {
  return (await device().gpu?.requestAdapter({ powerPreference: 'high-performance' })) ?? undefined;
}

/** The build of the model that this device's GPU can run, if there is one. */
export async function gpuPrecision(model: GpuModel, allowsHalf = true): Promise<Precision | undefined> {
  const adapter = await requestAdapter();
  if (!adapter || isSoftware(adapter) || !fits(model, adapter.limits)) return undefined;
  // WebLLM would download the f16 build before finding that it cannot run.
  const precision = allowsHalf && adapter.features.has('shader-f16') ? 'q4f16_1' : 'q4f32_1';
  return hasMemoryFor(model.memory[precision]) ? precision : undefined;
}

export function isSoftware({ info = {}, isFallbackAdapter }: Pick<Adapter, 'info' | 'isFallbackAdapter'>): boolean {
  const names = [info.vendor, info.architecture, info.description].join(' ');
  return Boolean(info.isFallbackAdapter ?? isFallbackAdapter) || SOFTWARE.test(names);
}

/** Mirrors WebLLM's `detectGPUDevice`, which takes a binding limit of 1 GiB or else of exactly 128 MiB. */
function fits(model: GpuModel, limits: Adapter['limits']): boolean {
  const binding = Math.min(
    limits.maxStorageBufferBindingSize,
    limits.maxStorageBufferBindingSize >= GIB ? GIB : 128 * MIB,
  );
  return (
    binding >= Math.max(model.largestBuffer, 128 * MIB) &&
    limits.maxBufferSize >= 256 * MIB &&
    limits.maxComputeWorkgroupStorageSize >= 32 * 1024 &&
    limits.maxStorageBuffersPerShaderStage >= 10
  );
}

/** wllama's own test for its fast build, repeated here so that stating a size does not load wllama. */
export function needsCompatBuild(): boolean {
  if (/firefox/i.test(device().userAgent)) return false;
  try {
    new WebAssembly.Memory({ address: 'i64', initial: 1n } as unknown as WebAssembly.MemoryDescriptor);
  } catch {
    return true;
  }
  return !('Suspending' in WebAssembly);
}

/** Runs `work` under a Web Lock, so that a second tab finds the model stored and does not download it too. */
export async function oneTabAtATime<T>(name: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const { locks } = device();
  // Where storage is blocked, so are locks, and there is nothing to share.
  const usable = await locks?.query().catch(() => undefined);
  return locks && usable ? await locks.request(`scout/${name}`, { signal }, work) : work();
}

const MAX_THREADS = 8;

/** How many WebAssembly threads to use. Half the logical cores is about the physical count, but two cores use both. */
export function threadCount(): number {
  if (!crossOriginIsolated) return 1;
  const cores = navigator.hardwareConcurrency;
  return Math.min(cores, Math.max(2, Math.floor(cores / 2)), MAX_THREADS);
}
