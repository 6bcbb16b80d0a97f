/** Numbers from 0 up to 1, the same for the same seed: a counter through MurmurHash3's final mix. */
export function seeded(seed: number): () => number {
  const mix = (value: number): number => {
    const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let counter = mix(seed);
  return () => mix((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}
