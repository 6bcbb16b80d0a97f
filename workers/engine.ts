import { expose } from 'comlink';
import { trustBlobWorkers } from '../src/element/trusted-types.ts';
import { Engine } from '../src/element/worker/engine.ts';

trustBlobWorkers();
expose(new Engine());
