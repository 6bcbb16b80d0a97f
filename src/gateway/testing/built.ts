import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { Miniflare } from 'miniflare';
import type template from '../../../workers/wrangler.json';

export interface Served {
  url: string;
  child: ChildProcess;
}

/** Runs a built CLI to its end. Rejects, with its output, if it fails. */
export async function runCli(cli: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  return (await promisify(execFile)(process.execPath, [cli, ...args], { env: { ...process.env, ...env } })).stdout;
}

/** `scout serve` on a free port. */
export function startServe(cli: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Served> {
  const child = spawn(process.execPath, [cli, 'serve', ...args, '--port', '0'], { env: { ...process.env, ...env } });
  const said: string[] = [];
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (data) => said.push(String(data)));
    child.on('exit', () => reject(new Error(said.join(''))));
    child.stdout.on('data', (data) => {
      const [, url] = /is at (\S+)\/ /.exec(String(data)) ?? [];
      if (url) resolve({ url, child });
    });
  });
}

/** Runs a folder that `scout worker` wrote, as its own `wrangler.json` says. `ai` is a module that makes the binding. */
export function startWorker(
  folder: string,
  { ai, bindings }: { ai?: string; bindings?: Record<string, string> } = {},
): Miniflare {
  const wrangler = JSON.parse(readFileSync(join(folder, 'wrangler.json'), 'utf8')) as typeof template;
  const sqlite = wrangler.migrations.flatMap((migration) => migration.new_sqlite_classes);
  const objects = wrangler.durable_objects.bindings.map(
    ({ name, class_name: className }) => [name, { className, useSQLite: sqlite.includes(className) }] as const,
  );
  const gateway = {
    name: wrangler.name,
    modulesRoot: folder,
    modules: [wrangler.main, 'site.js'].map((file) => ({ type: 'ESModule' as const, path: join(folder, file) })),
    compatibilityDate: wrangler.compatibility_date,
    compatibilityFlags: wrangler.compatibility_flags,
    durableObjects: Object.fromEntries(objects),
    wrappedBindings: ai ? { [wrangler.ai.binding]: 'ai' } : {},
    // Past miniflare's own front door, whose work is not the Worker's.
    unsafeDirectSockets: [{ host: '127.0.0.1', port: 0 }],
    bindings,
  };
  return new Miniflare({
    // It would otherwise download a request's `cf` data.
    cf: false,
    host: '127.0.0.1',
    durableObjectsPersist: join(folder, 'state'),
    handleRuntimeStdio: (stdout: Readable, stderr: Readable) => (stdout.resume(), stderr.pipe(process.stderr)),
    workers: [gateway, ...(ai ? [{ name: 'ai', modules: true, script: ai }] : [])],
  });
}

export async function workerUrl(worker: Miniflare): Promise<string> {
  return (await worker.unsafeGetDirectURL()).origin;
}
