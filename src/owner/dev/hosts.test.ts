import { expect, it, vi } from 'vitest';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { VectorHost } from './hosts.ts';

const [first, second, third] = [1, 2, 3].map((version) => ({ version }) as unknown as Bundle) as [
  Bundle,
  Bundle,
  Bundle,
];
const VECTORS = new Uint8Array([7]);

it('says that vectors are not ready, makes them once, and skips a version that was edited meanwhile', async () => {
  let finish!: (vectors: Uint8Array) => void;
  const done = new Promise<Uint8Array>((resolve) => (finish = resolve));
  const encode = vi.fn<(bundle: Bundle) => Promise<Uint8Array>>(() => done);
  const host = new VectorHost(encode, 1);
  for (const bundle of [first, first, second, third]) expect(await host.vectors(bundle)).toBeUndefined();
  expect(encode.mock.calls).toEqual([[first]]);
  finish(VECTORS);
  expect(await host.vectors(third)).toBe(VECTORS);
  expect(encode.mock.calls).toEqual([[first], [third]]);
});

it('reports a failure once, and then tries again', async () => {
  const host = new VectorHost(vi.fn().mockRejectedValueOnce(new Error('No model.')).mockResolvedValue(VECTORS));
  await expect(host.vectors(first)).rejects.toThrow('No model.');
  expect(await host.vectors(first)).toBe(VECTORS);
});
