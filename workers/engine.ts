import { trustBlobWorkers } from '../src/browser/platform/trusted-types.ts';
import { connect } from '../src/browser/worker/calls.ts';
import { Engine } from '../src/browser/worker/engine.ts';

trustBlobWorkers();
connect(self, new Engine());
