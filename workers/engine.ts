import { expose } from 'comlink';
import { trustBlobWorkers } from '../src/browser/platform/trusted-types.ts';
import { Engine } from '../src/browser/worker/engine.ts';

trustBlobWorkers();
expose(new Engine());
