import { convertIPv6ToBinary } from 'hono/utils/ipaddr';

/** One subscriber has a whole /64 of IPv6 addresses, so they all count as one visitor. */
export function networkOf(address: string): string {
  if (!address.includes(':')) return address;
  try {
    const bits = convertIPv6ToBinary(address.replace(/%.*/, ''));
    const isMapped = bits >> 32n === 0xffffn;
    return isMapped ? [24n, 16n, 8n, 0n].map((shift) => (bits >> shift) & 255n).join('.') : `${bits >> 64n}/64`;
  } catch {
    return 'unknown';
  }
}

/** An entry that ends in `:*` allows its host on any port. */
export function isAllowed(origin: string, origins: string[]): boolean {
  return origins.includes(origin.replace(/(:\d+)?$/, ':*')) || origins.includes(origin);
}
