const SAFE_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];

/** The absolute form of a link, or nothing if following it could run code. */
export function safeUrl(url: string | undefined, base: string): string | undefined {
  if (!url) return undefined;
  try {
    const { protocol, href } = new URL(url, base);
    return SAFE_PROTOCOLS.includes(protocol) ? href : undefined;
  } catch {
    return undefined;
  }
}
