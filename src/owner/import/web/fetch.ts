import { checkSize, formatOf, type Format } from '../document/formats.ts';
import { AGENT } from '../publication/access.ts';

export const TIMEOUT_S = 20;

const FORMATS_BY_TYPE: Record<string, Format> = {
  'text/html': 'html',
  'application/xhtml+xml': 'html',
  'application/pdf': 'pdf',
  'text/markdown': 'markdown',
  'text/csv': 'csv',
};

/** Does not follow redirects: the caller must check each target against the origin and robots.txt. */
export async function request(url: URL): Promise<Response> {
  try {
    return await fetch(url, {
      redirect: 'manual',
      headers: { 'User-Agent': AGENT },
      signal: AbortSignal.timeout(TIMEOUT_S * 1000),
    });
  } catch (error) {
    const { name, message, cause } = error as Error & { cause?: Error & { code?: string } };
    throw new Error(
      name === 'TimeoutError'
        ? `it did not answer in ${TIMEOUT_S} s`
        : `it cannot be reached (${cause?.code ?? cause?.message ?? message})`,
      { cause: error },
    );
  }
}

export function redirectOf(response: Response, from: URL): URL | undefined {
  const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
  return location && URL.canParse(location, from) ? new URL(location, from) : undefined;
}

export function typeOf(response: Response, url: URL): { format?: Format; charset?: string } {
  const header = response.headers.get('content-type') ?? '';
  const [type = ''] = header.toLowerCase().split(/\s*;/);
  return {
    format: Object.hasOwn(FORMATS_BY_TYPE, type) ? FORMATS_BY_TYPE[type] : formatOf(url.pathname),
    charset: /charset="?([\w-]+)/i.exec(header)?.[1],
  };
}

/** Stops as soon as the body is past its format's limit, whatever length the server claimed. */
export async function readBody(response: Response, path: string, format: Format): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    checkSize(path, format, (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
