import workerFile from '../../../workers/engine.ts?worker&url';
import { trustedScriptUrl } from '../platform/trusted-types.ts';
import { connect, type Remote } from '../worker/calls.ts';
import type { Engine } from '../worker/engine.ts';

/** A worker's script must be same-origin, but a blob may import one from anywhere. */
function startWorker(folder: string): Worker {
  const url = new URL(workerFile, folder);
  if (url.origin === self.origin) return new Worker(trustedScriptUrl(url.href), { type: 'module' });
  const blob = URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: 'text/javascript' }));
  const worker = new Worker(trustedScriptUrl(blob), { type: 'module' });
  worker.addEventListener('message', () => URL.revokeObjectURL(blob), { once: true });
  return worker;
}

/** A connection to one worker. A bare call hangs when the worker is terminated; calls made through this reject. */
export class WorkerLink {
  terminationError?: Error;
  private readonly worker: Worker;
  private readonly engine: Remote<Engine>;
  private readonly waiting = new Set<(reason: Error) => void>();

  /** `folder` is the built folder that holds the worker's script. */
  constructor(folder: string) {
    this.worker = startWorker(folder);
    this.engine = connect<Engine>(this.worker);
    const failToStart = (): void => this.terminate('The worker could not be started.');
    this.worker.addEventListener('error', failToStart);
    // After the first message the worker has started, and an uncaught error in a runtime is no reason to end it.
    this.worker.addEventListener('message', () => this.worker.removeEventListener('error', failToStart));
  }

  /** Does one piece of work in a worker of its own. */
  static once<T>(folder: string, send: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    const link = new WorkerLink(folder);
    return link.call(send).finally(() => link.terminate('Its work is done.'));
  }

  call<T>(send: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    if (this.terminationError) return Promise.reject(this.terminationError);
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void send(this.engine)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** A call whose outcome does not matter. */
  callAndForget(send: (engine: Remote<Engine>) => Promise<unknown>): void {
    this.call(send).catch(() => undefined);
  }

  terminate(reason: string): void {
    this.terminationError ??= new Error(reason);
    this.worker.terminate();
    for (const reject of this.waiting) reject(this.terminationError);
  }
}
