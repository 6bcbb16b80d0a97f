import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { cacheDir } from '../files/cache-folder.ts';
import { readTensors } from '../models/gguf/safetensors.ts';
import { openRepository } from '../models/hub.ts';
import { loadOnnx } from '../models/search-models.ts';
import { withLock } from '../models/store.ts';
import { createClassifier, type DebertaConfig } from './deberta.ts';
import type { Entailment } from './entailment.ts';

const MODEL = 'cross-encoder/nli-deberta-v3-xsmall';
const FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** The entailment model, which reads English. Its 290 MB are downloaded to the cache on first use. */
export async function loadEntailment(): Promise<Entailment> {
  const folder = cacheDir('judge', MODEL);
  await withLock(folder, async () => {
    const missing = FILES.filter((file) => !existsSync(join(folder, file)));
    if (missing.length === 0) return;
    const repository = await openRepository(MODEL);
    for (const file of missing) await repository.save(file, folder);
  });
  const readJson = async (file: string): Promise<object> =>
    JSON.parse(await readFile(join(folder, file), 'utf8')) as object;
  const config = (await readJson('config.json')) as DebertaConfig & { label2id: { entailment: number } };
  const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
  const tensors = await readTensors(folder, (name) => !name.endsWith('position_ids'));
  const classify = await createClassifier(await loadOnnx(), tensors, config);
  return async (premise, hypothesis) => {
    const [first, second] = [tokenizer.encode(premise).ids, tokenizer.encode(hypothesis).ids.slice(1)];
    // A premise that is too long is truncated, but keeps its final [SEP] token.
    const room = Math.max(1, config.max_position_embeddings - second.length - 1);
    const ids = [...first.slice(0, -1).slice(0, room), ...first.slice(-1), ...second];
    return (await classify(ids.slice(0, config.max_position_embeddings)))[config.label2id.entailment] ?? 0;
  };
}
