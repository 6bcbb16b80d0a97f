import { EventEmitter, once } from 'node:events';
import { basename, resolve } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { compile, type Compiled } from '../build/compile.ts';
import { findErrors } from '../check/check.ts';
import { formatOf } from '../import/document/formats.ts';
import { ReadingCache } from '../import/document/reading-cache.ts';
import type { DevEvent } from './page/protocol.ts';

/** Debounce delay: an editor's save, or a git checkout, fires several events in a row. */
const DEBOUNCE_MS = 80;
const PAGE_RESOURCE = /\.(css|m?js)$/;

export interface PackageState extends DevEvent {
  /** The last version that compiled. */
  compiled?: Compiled;
}

/** A package that is compiled again whenever one of its files changes, or one of the files that it imports. */
export class WatchedPackage extends EventEmitter<{ change: [PackageState] }> {
  state: Promise<PackageState>;
  private timer?: NodeJS.Timeout;
  private readonly watcher: FSWatcher;
  private readonly readings = new ReadingCache();
  private readonly roots = new Set<string>();

  constructor(readonly folder: string) {
    super();
    // Each open page adds a listener, so there is no limit.
    this.setMaxListeners(0);
    this.roots.add(resolve(folder));
    const ignored = (path: string): boolean =>
      !this.roots.has(resolve(path)) && /^(\.|node_modules$)/.test(basename(path));
    this.watcher = watch([...this.roots], { ignoreInitial: true, ignored })
      .on('error', (error) => console.warn(`Changes may go unnoticed: ${String(error)}`))
      .on('all', (event, path) => {
        // A log of this very process may be in the folder, and each compilation would add to it.
        if (event === 'change' && !formatOf(path) && !PAGE_RESOURCE.test(path)) return;
        // A deleted root is no longer watched, as after a generator's clean build. The next read adds it again.
        if (event.startsWith('unlink') && path !== resolve(folder) && this.roots.delete(path))
          this.watcher.unwatch(path);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => void (this.state = this.state.then((last) => this.read(last))), DEBOUNCE_MS);
      });
    // The first read waits until the watcher is ready, or an edit made in between would be missed.
    const read = (): Promise<PackageState> => this.read();
    this.state = once(this.watcher, 'ready').then(read, read);
  }

  async close(): Promise<void> {
    await this.watcher.close();
    clearTimeout(this.timer);
    await this.state;
  }

  private follow(path: string): void {
    if (this.roots.has(path)) return;
    this.roots.add(path);
    this.watcher.add(path);
  }

  private async read(last?: PackageState): Promise<PackageState> {
    let state: PackageState;
    try {
      const compiled = await compile(this.folder, { readings: this.readings, onSource: (path) => this.follow(path) });
      const { loaded } = compiled;
      const errors = [...findErrors(loaded, await openKnowledge(loaded.bundle)), ...loaded.unsettled];
      state = {
        compiled,
        revision: basename(compiled.bundle.file),
        fault: errors.length > 0 ? new PackageError(errors).message : undefined,
      };
      if (last && (last.fault || last.revision !== state.revision)) console.log('Reloaded.');
    } catch (error) {
      state = { revision: 'none', ...last, fault: (error as Error).message };
      console.error(state.fault);
    }
    this.emit('change', state);
    return state;
  }
}
