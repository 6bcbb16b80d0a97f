import { wrap, type Remote } from 'comlink';
import workerFile from '../../../workers/engine.ts?worker&url';
import { ownScript } from '../platform/trusted-types.ts';
import type { Engine } from '../worker/engine.ts';

/** A worker's script must be same-origin, but a blob may import one from anywhere. */
function startWorker(folder: string): Worker {
  const url = new URL(workerFile, folder);
  if (url.origin === self.origin) return new Worker(ownScript(url.href), { type: 'module' });
  const blob = URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' }));
  const worker = new Worker(ownScript(blob), { type: 'module' });
  worker.addEventListener('message', () => URL.revokeObjectURL(blob), { once: true });
  return worker;
}

/** One worker's life. Comlink's calls hang when a worker dies; these reject. */
export class WorkerLink {
  death?: Error;
  private readonly worker: Worker;
  private readonly engine: Remote<Engine>;
  private readonly waiting = new Set<(reason: Error) => void>();

  /** `folder` is the built folder that holds the worker's script. */
  constructor(folder: string) {
    this.worker = startWorker(folder);
    this.engine = wrap<Engine>(this.worker);
    const failToStart = (): void => this.terminate('The worker could not be started.');
    this.worker.addEventListener('error', failToStart);
    // Once it has spoken, a stray error in a runtime need not cost the visitor the worker.
    this.worker.addEventListener('message', () => this.worker.removeEventListener('error', failToStart));
  }

  /** Does one piece of work in a worker of its own. */
  static once<T>(folder: string, send: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    const link = new WorkerLink(folder);
    return link.call(send).finally(() => link.terminate('Its work is done.'));
  }

  call<T>(send: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void send(this.engine)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** A call whose outcome does not matter. */
  tell(send: (engine: Remote<Engine>) => Promise<unknown>): void {
    this.call(send).catch(() => undefined);
  }

  terminate(reason: string): void {
    this.death ??= new Error(reason);
    this.worker.terminate();
    for (const reject of this.waiting) reject(this.death);
  }
}
