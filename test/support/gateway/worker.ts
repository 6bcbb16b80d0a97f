import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { Miniflare } from 'miniflare';
import type template from '../../../workers/wrangler.json';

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
    // Bypasses miniflare's proxy Worker, whose CPU time would be counted with the gateway's.
    unsafeDirectSockets: [{ host: '127.0.0.1', port: 0 }],
    bindings,
  };
  return new Miniflare({
    // It would otherwise download a request's `cf` data.
    cf: false,
    host: '127.0.0.1',
    durableObjectsPersist: join(folder, 'state'),
    handleRuntimeStdio: (stdout: Readable, stderr: Readable) => (
      stdout.resume(),
      stderr.on('data', (data) => console.error(String(data)))
    ),
    workers: [gateway, ...(ai ? [{ name: 'ai', modules: true, script: ai }] : [])],
  });
}

export async function workerUrl(worker: Miniflare): Promise<string> {
  return (await worker.unsafeGetDirectURL()).origin;
}
