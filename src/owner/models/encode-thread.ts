/** A worker thread of `encodeTexts`. It answers each list of texts with their vectors, and ends on `null`. */
import { parentPort, workerData } from 'node:worker_threads';
import { createEncoder, type TransformerFiles } from '../../core/search-models/transformer.ts';
import { loadOnnx } from './search-models.ts';

const { name, files } = workerData as { name: string; files: TransformerFiles };
const encoder = await createEncoder(name, await loadOnnx(), files);

// A rejection is left unhandled, which makes it the worker's `error` event.
parentPort?.on('message', (texts: string[] | null) => {
  if (texts) void encoder.encode(texts).then((vectors) => parentPort?.postMessage(vectors));
  else parentPort?.close();
});
