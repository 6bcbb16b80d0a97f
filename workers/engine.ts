import { expose } from 'comlink';
import { Engine } from '../src/element/worker/engine.ts';

expose(new Engine());
