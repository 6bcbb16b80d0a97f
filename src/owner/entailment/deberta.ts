/** A DeBERTa-v3 classifier (He et al., 2021), run from its safetensors as an ONNX graph that is made on loading. */
import type { Onnx } from '../../core/search-models/transformer.ts';
import type { SourceTensor } from '../models/gguf/safetensors.ts';
import { Graph } from './onnx-graph.ts';

export interface DebertaConfig {
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps: number;
  position_buckets: number;
  max_position_embeddings: number;
}

/**
 * DeBERTa's log-bucketed relative position: the row of the relative embeddings for two tokens `distance` apart. Short
 * distances have a row each, and long ones share rows.
 */
export function bucketOf(
  distance: number,
  { position_buckets: buckets, max_position_embeddings: most }: DebertaConfig,
): number {
  const [size, middle] = [Math.abs(distance), buckets / 2];
  const far = Math.ceil((Math.log(size / middle) / Math.log((most - 1) / middle)) * (middle - 1)) + middle;
  return Math.min(2 * buckets - 1, Math.max(0, buckets + (size <= middle ? distance : Math.sign(distance) * far)));
}

/**
 * Builds the ONNX graph. Its inputs are the token embeddings and each token pair's position bucket. The embedding table
 * is most of the model's file, so it stays on disk and is looked up outside the graph.
 */
async function buildModel(tensor: (name: string) => SourceTensor, config: DebertaConfig): Promise<Uint8Array> {
  const graph = new Graph();
  const [heads, width] = [config.num_attention_heads, config.hidden_size];
  const integers = (...values: number[]): string => graph.constant(BigInt64Array.from(values, BigInt));
  const weight = async (name: string): Promise<string> => {
    const { shape, read } = tensor(name);
    return graph.constant(
      await read(
        0,
        shape.reduce((count, size) => count * size),
      ),
      shape,
    );
  };
  const layerOf =
    (operator: string, attributes: Parameters<Graph['node']>[2]) =>
    async (name: string): Promise<(input: string) => string> => {
      const weights = [await weight(`${name}.weight`), await weight(`${name}.bias`)];
      return (input) => graph.node(operator, [input, ...weights], attributes);
    };
  const dense = layerOf('Gemm', { transB: 1 });
  const norm = layerOf('LayerNormalization', { epsilon: { float: config.layer_norm_eps } });
  const add = (a: string, b: string): string => graph.node('Add', [a, b]);
  const transpose = (input: string, perm: number[]): string => graph.node('Transpose', [input], { perm });
  const byHead = (input: string): string =>
    transpose(graph.node('Reshape', [input, integers(-1, heads, width / heads)]), [1, 0, 2]);
  const dot = (a: string, b: string): string => graph.node('MatMul', [a, transpose(b, [0, 2, 1])]);

  const buckets = graph.input('buckets', 'int64');
  const atBuckets = (scores: string, rows: string): string => graph.node('GatherElements', [scores, rows], { axis: 2 });
  // Disentangled attention sums three scores (content-content, content-position, position-content), hence the 3.
  const scale = graph.constant(Float32Array.of(1 / Math.sqrt((3 * width) / heads)));
  const positions = (await norm('deberta.encoder.LayerNorm'))(await weight('deberta.encoder.rel_embeddings.weight'));
  let hidden = (await norm('deberta.embeddings.LayerNorm'))(graph.input('embeddings', 'float32'));
  for (let number = 0; number < config.num_hidden_layers; number++) {
    const layer = `deberta.encoder.layer.${number}`;
    const [toQuery, toKey] = [
      await dense(`${layer}.attention.self.query_proj`),
      await dense(`${layer}.attention.self.key_proj`),
    ];
    const [query, key] = [byHead(toQuery(hidden)), byHead(toKey(hidden))];
    const value = byHead((await dense(`${layer}.attention.self.value_proj`))(hidden));
    const toPosition = atBuckets(dot(query, byHead(toKey(positions))), buckets);
    const fromPosition = atBuckets(dot(key, byHead(toQuery(positions))), transpose(buckets, [0, 2, 1]));
    const scores = add(add(dot(query, key), toPosition), transpose(fromPosition, [0, 2, 1]));
    const attended = graph.node('MatMul', [graph.node('Softmax', [graph.node('Mul', [scores, scale])]), value]);
    const joined = graph.node('Reshape', [transpose(attended, [1, 0, 2]), integers(-1, width)]);
    hidden = (await norm(`${layer}.attention.output.LayerNorm`))(
      add((await dense(`${layer}.attention.output.dense`))(joined), hidden),
    );
    const inner = graph.node('Gelu', [(await dense(`${layer}.intermediate.dense`))(hidden)]);
    hidden = (await norm(`${layer}.output.LayerNorm`))(add((await dense(`${layer}.output.dense`))(inner), hidden));
  }
  const pooled = graph.node('Gelu', [(await dense('pooler.dense'))(graph.node('Gather', [hidden, integers(0)]))]);
  return graph.model(graph.node('Softmax', [(await dense('classifier'))(pooled)]));
}

/** Gives each class's probability for a sequence of tokens. */
export async function createClassifier(
  onnx: Onnx,
  tensors: SourceTensor[],
  config: DebertaConfig,
): Promise<(ids: number[]) => Promise<Float32Array>> {
  const tensor = (name: string): SourceTensor => {
    const found = tensors.find((each) => each.name === name);
    if (!found) throw new Error(`The entailment model has no tensor ${name}.`);
    return found;
  };
  const [heads, width] = [config.num_attention_heads, config.hidden_size];
  const vocabulary = tensor('deberta.embeddings.word_embeddings.weight');
  const session = await onnx.InferenceSession.create(await buildModel(tensor, config));
  return async (ids) => {
    const embeddings = new Float32Array(ids.length * width);
    for (const [at, id] of ids.entries()) embeddings.set(await vocabulary.read(id * width, width), at * width);
    const pairs = BigInt64Array.from(
      ids.flatMap((_, from) => ids.map((__, to) => BigInt(bucketOf(from - to, config)))),
    );
    const buckets = new BigInt64Array(heads * pairs.length);
    for (let head = 0; head < heads; head++) buckets.set(pairs, head * pairs.length);
    const outputs = await session.run({
      embeddings: new onnx.Tensor('float32', embeddings, [ids.length, width]),
      buckets: new onnx.Tensor('int64', buckets, [heads, ids.length, ids.length]),
    });
    return Object.values(outputs)[0]?.data as Float32Array;
  };
}
