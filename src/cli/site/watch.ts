import { EventEmitter, once } from 'node:events';
import { basename, resolve } from 'node:path';
import { watch } from 'chokidar';
import { findErrors } from '../../check/check.ts';
import type { DevEvent } from '../../element/dev/protocol.ts';
import { PackageError } from '../../knowledge/fault.ts';
import { openKnowledge } from '../../knowledge/knowledge.ts';
import { compile, type Compiled } from './compile.ts';

/** An editor's save, or a checkout, is several events in a row. */
const SETTLE_MS = 80;

export interface PackageState extends DevEvent {
  /** The last version that had no fault. */
  compiled?: Compiled;
}

/** A package that is compiled again whenever one of its files changes. */
export class WatchedPackage extends EventEmitter<{ change: [PackageState] }> {
  state: Promise<PackageState>;

  constructor(readonly folder: string) {
    super();
    // Each open page listens.
    this.setMaxListeners(0);
    const root = resolve(folder);
    const ignored = (path: string): boolean => resolve(path) !== root && /^(\.|node_modules$)/.test(basename(path));
    let timer: NodeJS.Timeout | undefined;
    const watcher = watch(root, { ignoreInitial: true, ignored })
      .on('error', (error) => console.warn(`Changes may go unnoticed: ${String(error)}`))
      .on('all', () => {
        clearTimeout(timer);
        timer = setTimeout(() => void (this.state = this.state.then((last) => this.read(last))), SETTLE_MS);
      });
    // Reading waits for the watcher, or an edit between the two would be missed.
    const read = (): Promise<PackageState> => this.read();
    this.state = once(watcher, 'ready').then(read, read);
  }

  private async read(last?: PackageState): Promise<PackageState> {
    let state: PackageState;
    try {
      const compiled = await compile(this.folder);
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
