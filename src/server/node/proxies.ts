import { BlockList, isIP } from 'node:net';

const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Finds a client's address from its socket's and `X-Forwarded-For`, trusting only the listed addresses and ranges. */
export function addressFinder(proxies: string[]): (peer: string, forwarded?: string | null) => string {
  const trusted = new BlockList();
  for (const proxy of proxies) {
    const [address = '', bits] = proxy.split('/');
    const most = family(address) === 'ipv6' ? 128 : 32;
    if (!isIP(address) || !/^\d+$/.test(bits ?? '0') || Number(bits) > most)
      throw new Error(`The proxy "${proxy}" is neither an address nor a range such as 10.0.0.0/8.`);
    trusted.addSubnet(address, Number(bits ?? most), family(address));
  }
  return (peer, forwarded) => {
    // Each proxy appends its client's address. Entries left of the last untrusted address could be forged.
    const hops = (forwarded ?? '').split(',').map((hop) => hop.trim());
    let address = peer;
    while (isIP(address) && trusted.check(address, family(address)) && isIP(hops.at(-1) ?? ''))
      address = hops.pop() ?? '';
    return address;
  };
}
