import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadOnnx } from '../models/search-models.ts';
import { Graph } from './onnx-graph.ts';

it('writes a model that ONNX Runtime computes as arithmetic does', async () => {
  const onnx = await loadOnnx();
  const values = (length: number) =>
    fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length });
  const property = fc.asyncProperty(
    values(3),
    values(6),
    fc.integer({ min: -4, max: 4 }),
    async (row, matrix, alpha) => {
      const graph = new Graph();
      const weights = graph.node('Transpose', [graph.constant(Float32Array.from(matrix), [3, 2])], { perm: [1, 0] });
      const product = graph.node('Gemm', [graph.input('row', 'float32'), weights], {
        transB: 1,
        alpha: { float: alpha },
      });
      const flat = graph.node('Reshape', [product, graph.constant(BigInt64Array.of(-1n))]);
      const session = await onnx.InferenceSession.create(graph.model(flat));
      const outputs = await session.run({ row: new onnx.Tensor('float32', Float32Array.from(row), [1, 3]) });
      const expected = [0, 1].map(
        (column) => alpha * row.reduce((sum, x, at) => sum + x * matrix[2 * at + column]!, 0),
      );
      expect(outputs[flat]!.dims).toEqual([2]);
      expect([...(outputs[flat]!.data as Float32Array)]).toEqual(expected.map((value) => expect.closeTo(value)));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 10 });
});
