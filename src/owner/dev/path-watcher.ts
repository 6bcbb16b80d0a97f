import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { formatOf } from '../import/document/formats.ts';

const POLL_MS = 500;
const PAGE_RESOURCE = /\.(css|m?js)$/;

/** Differs for a folder that was deleted and made again, even if it got the same inode. */
function identityOf(path: string): string | undefined {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}

/**
 * Watches a file or a folder. A site generator's clean build deletes the folder and makes it again, after which
 * chokidar reports nothing, so the folder itself is polled and the watcher replaced.
 */
export class PathWatcher {
  readonly ready: Promise<unknown>;
  private watcher?: FSWatcher;
  private identity?: string;
  private readonly polling = setInterval(() => {
    if (identityOf(this.path) !== this.identity) void this.start().then(this.onChange);
  }, POLL_MS);

  constructor(
    readonly path: string,
    private readonly onChange: () => void,
  ) {
    this.ready = this.start();
  }

  async close(): Promise<void> {
    clearInterval(this.polling);
    await this.watcher?.close();
  }

  private async start(): Promise<void> {
    void this.watcher?.close();
    if (!(this.identity = identityOf(this.path))) return;
    const ignored = (path: string): boolean => path !== this.path && /^(\.|node_modules$)/.test(basename(path));
    this.watcher = watch(this.path, { ignoreInitial: true, ignored })
      .on('error', (error) => console.warn(`Changes may go unnoticed: ${String(error)}`))
      .on('all', (event, path) => {
        // This process's own log may be in the folder, and each compilation would add to it.
        if (event !== 'change' || formatOf(path) || PAGE_RESOURCE.test(path)) this.onChange();
      });
    // An error has been printed above.
    await once(this.watcher, 'ready').catch(() => undefined);
  }
}
