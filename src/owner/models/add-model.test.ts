import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { folderOf } from '../../../test/support/documents.ts';
import { gpuRecord } from '../../browser/downloads/webllm-files.ts';
import { CPU_MODELS, GPU_MODELS, gpuBuild, PRECISIONS } from '../../core/models/catalogue.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { registerModels } from '../cli/site.ts';
import { addModel } from './add-model.ts';
import { listModels } from './store.ts';

const MODEL = 'SmolLM2-135M';
const { repository: REPOSITORY, path: FILE } = CPU_MODELS.get(MODEL)!.gguf;
const WEIGHTS = Buffer.alloc(6_000_000, 'seventeen letters');
const hash = (algorithm: string, bytes: Buffer): string => createHash(algorithm).update(bytes).digest('hex');

interface Hub {
  repositories: Record<string, Record<string, Buffer>>;
  /** The Range header of each download, or "all". */
  ranges: string[];
  cutAfter?: number;
  ignoresRange?: boolean;
  corrupts?: boolean;
  status?: number;
}
let hub: Hub;
let out: string;
let stderr: string;

function listing(files: Record<string, Buffer>): object[] {
  return Object.entries(files).map(([path, bytes]) => ({
    type: 'file',
    path,
    size: bytes.length,
    oid: hash('sha1', Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes])),
    lfs: bytes === WEIGHTS ? { oid: hash('sha256', bytes), size: bytes.length } : undefined,
  }));
}

beforeEach(async () => {
  hub = { repositories: { [REPOSITORY]: { [FILE]: WEIGHTS } }, ranges: [] };
  const server = createServer(({ url, headers }, response) => {
    if (url!.startsWith('/libraries/')) return response.end('wasm');
    const [, name, path] = /^(?:\/api\/models)?\/(.+)\/(?:tree\/main|resolve\/main\/(.+))/.exec(url!) ?? [];
    const files = hub.repositories[name!];
    if (!files) return response.writeHead(404).end();
    if (!path) return response.setHeader('content-type', 'application/json').end(JSON.stringify(listing(files)));
    hub.ranges.push(headers.range ?? 'all');
    if (hub.status) return response.writeHead(hub.status).end();
    const from = hub.ignoresRange ? 0 : Number(/\d+/.exec(headers.range ?? '0'));
    const body = Buffer.from(files[path]!.subarray(from));
    if (hub.corrupts) body[0]! ^= 1;
    response.writeHead(from ? 206 : 200, { 'content-length': body.length });
    if (body.length <= (hub.cutAfter ?? Infinity)) return response.end(body);
    response.write(body.subarray(0, hub.cutAfter), () => setTimeout(() => response.destroy(), 100));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  vi.stubEnv('HF_ENDPOINT', origin).stubEnv('HF_TOKEN', '').stubEnv('SCOUT_MODEL_LIBRARIES', `${origin}/libraries`);
  vi.stubEnv('SCOUT_CACHE', await folderOf());
  stderr = '';
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((stderr += text)));
  out = await mkdtemp(join(tmpdir(), 'scout-models-'));
  return async () => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
    await rm(out, { recursive: true });
  };
});

const isIntact = async (): Promise<boolean> => WEIGHTS.equals(await readFile(join(out, MODEL, 'model.gguf')));

async function leavePart(bytes: number): Promise<void> {
  await mkdir(join(out, MODEL));
  await writeFile(join(out, MODEL, 'model.gguf.part'), WEIGHTS.subarray(0, bytes));
}

it('downloads a model with progress, and records its digest', async () => {
  vi.spyOn(console, 'log').mockImplementation(() => undefined);
  const program = new Command();
  registerModels(program);
  await program.parseAsync(['models', 'add', MODEL, '--out', out], { from: 'user' });
  expect(await isIntact()).toBe(true);
  expect(JSON.parse(await readFile(join(out, MODEL, 'scout-model.json'), 'utf8'))).toMatchObject({
    kind: 'cpu',
    files: [{ path: 'model.gguf', bytes: WEIGHTS.length, sha256: hash('sha256', WEIGHTS) }],
  });
  expect(stderr).toMatch(/: 50% of 6 MB[^]*: 100% of 6 MB/);
});

it('downloads once for callers at the same time and later, and again when a file is damaged', async () => {
  await Promise.all([addModel(MODEL, out), addModel(MODEL, out)]);
  await addModel(MODEL, out);
  expect(hub.ranges).toEqual(['all']);
  expect(await listModels(out)).toEqual([MODEL]);
  await writeFile(join(out, MODEL, 'model.gguf'), 'short');
  expect(await listModels(out)).toEqual([]);
  await addModel(MODEL, out);
  expect(await isIntact()).toBe(true);
});

it.each([
  ['copies a model that the cache holds', WEIGHTS, 1],
  ['downloads a model whose copy in the cache is damaged', Buffer.alloc(WEIGHTS.length), 2],
])('%s', async (_, cached, downloads) => {
  await addModel(MODEL, cacheDir('models'));
  await writeFile(cacheDir('models', MODEL, 'model.gguf'), cached);
  await addModel(MODEL, out);
  expect(hub.ranges).toHaveLength(downloads);
  expect(await listModels(out)).toEqual([MODEL]);
  expect(await isIntact()).toBe(true);
});

describe('resumption', () => {
  it.each([false, true])('goes on from an earlier run (server ignores ranges: %s)', async (ignoresRange) => {
    hub.ignoresRange = ignoresRange;
    await leavePart(1234);
    await addModel(MODEL, out);
    expect(hub.ranges).toEqual(['bytes=1234-']);
    expect(await isIntact()).toBe(true);
  });

  it('outlasts any number of breaks while it gets further', async () => {
    hub.cutAfter = 1_000_000;
    await addModel(MODEL, out);
    expect(hub.ranges.length).toBeGreaterThanOrEqual(6);
    expect(await isIntact()).toBe(true);
  });

  it('gives up on a failing server, and keeps what it has', async () => {
    hub.status = 503;
    await leavePart(1234);
    await expect(addModel(MODEL, out)).rejects.toThrow('HTTP 503. Run the command again to resume.');
    expect(hub.ranges).toHaveLength(4);
    expect(await readdir(join(out, MODEL))).toEqual(['model.gguf.part']);
  });
});

it.each([
  ['SHA-256', WEIGHTS],
  ['git id', Buffer.from('small')],
])('discards a file whose %s is wrong', async (_, bytes) => {
  hub.repositories[REPOSITORY] = { [FILE]: bytes };
  hub.corrupts = true;
  await expect(addModel(MODEL, out)).rejects.toThrow('Digest mismatch');
  expect(await readdir(join(out, MODEL))).toEqual([]);
});

it('puts both builds of a GPU model where WebLLM will look', async () => {
  const model = GPU_MODELS.get('Qwen3-1.7B')!;
  for (const precision of PRECISIONS) {
    hub.repositories[gpuBuild(model, precision).repository] = { 'params_shard_0.bin': Buffer.from(precision) };
  }
  await addModel('Qwen3-1.7B', out);
  for (const precision of PRECISIONS) {
    const record = gpuRecord(model, precision, `${out}/Qwen3-1.7B/`);
    expect(await readFile(`${record.model}params_shard_0.bin`, 'utf8')).toBe(precision);
    expect(await readFile(record.model_lib, 'utf8')).toBe('wasm');
  }
});

it('refuses a model that cannot be converted before it downloads the weights', async () => {
  hub.repositories['acme/tuned'] = { 'config.json': Buffer.from('{"model_type":"t5"}'), 'model.safetensors': WEIGHTS };
  await expect(addModel('acme/tuned', out)).rejects.toThrow('Unsupported architecture "t5"');
  expect(hub.ranges).toHaveLength(1);
});

it.each([
  ['Smol', /Unknown model "Smol". Give one of SmolLM2-360M/],
  ['acme/missing', /answered 404 for acme\/missing/],
])('explains why %s cannot be added', async (name, message) => {
  await expect(addModel(name, out)).rejects.toThrow(message);
});
