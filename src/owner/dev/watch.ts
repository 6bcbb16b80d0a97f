import { EventEmitter } from 'node:events';
import { basename, resolve } from 'node:path';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { compile, type Compiled } from '../build/compile.ts';
import { findErrors } from '../check/check.ts';
import { isWithin } from '../files/files.ts';
import { ReadingCache } from '../import/document/reading.ts';
import type { DevEvent } from './page/protocol.ts';
import { PathWatcher } from './path-watcher.ts';

/** Debounce delay: an editor's save, or a git checkout, fires several events in a row. */
const DEBOUNCE_MS = 80;

interface PackageState extends DevEvent {
  /** The last version that compiled. */
  compiled?: Compiled;
}

/** A package that is compiled again whenever one of its files changes, or one of the files that it imports. */
export class WatchedPackage extends EventEmitter<{ change: [PackageState] }> {
  state: Promise<PackageState>;
  private timer?: NodeJS.Timeout;
  private readonly watchers: PathWatcher[] = [];
  private readonly readings = new ReadingCache();

  constructor(readonly folder: string) {
    super();
    // Each open page adds a listener, so there is no limit.
    this.setMaxListeners(0);
    // The first read waits until the watcher is ready, or an edit made in between would be missed.
    this.state = this.follow(resolve(folder)).ready.then(() => this.read());
  }

  async close(): Promise<void> {
    await Promise.all(this.watchers.map((watcher) => watcher.close()));
    clearTimeout(this.timer);
    await this.state;
  }

  private follow(path: string): PathWatcher {
    const covering = this.watchers.find((watcher) => isWithin(watcher.path, path));
    if (covering) return covering;
    const watcher = new PathWatcher(path, () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void (this.state = this.state.then((last) => this.read(last))), DEBOUNCE_MS);
    });
    this.watchers.push(watcher);
    return watcher;
  }

  private async read(last?: PackageState): Promise<PackageState> {
    let state: PackageState;
    try {
      const compiled = await compile(this.folder, { readings: this.readings, onSource: (path) => this.follow(path) });
      const { loaded } = compiled;
      const errors = [...findErrors(loaded, await openKnowledge(loaded.bundle)), ...loaded.lapsed];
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
