import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PackageError } from '../../src/core/knowledge/package-error.ts';
import { convert } from '../../src/owner/import/convert.ts';
import { Exclusions } from '../../src/owner/import/document/exclusions.ts';
import { formatOf } from '../../src/owner/import/document/formats.ts';
import type { Records } from '../../src/owner/import/document/reading.ts';

export type Files = Record<string, string | Uint8Array>;

/** With no encoder, so that no test downloads one. */
export const SETTINGS = 'format: 1\nname: Test\nlanguage: en\nmodels: { encoder: none }\n';

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
}

/** A folder that lasts until the test ends. */
export async function folderOf(files: Files = {}): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'scout-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  await writeFiles(folder, files);
  return folder;
}

/** A loopback server that lasts until the test ends. Resolves to its origin. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** An OpenAI-compatible server that replies with what `reply` makes of each prompt. */
export function serveModel(reply: (prompt: string) => string): Promise<string> {
  return serve((request, response) => {
    void request.toArray().then((chunks: Buffer[]) => {
      const { messages } = JSON.parse(Buffer.concat(chunks).toString()) as { messages: { content: string }[] };
      const choices = [
        { delta: { content: reply(messages.map(({ content }) => content).join('\n')) }, finish_reason: 'stop' },
      ];
      response
        .writeHead(200, { 'Content-Type': 'text/event-stream' })
        .end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
    });
  });
}

export async function importOf(files: Files, exclude: string[] = []): Promise<Records> {
  const sources = Object.entries(files).map(([path, contents]) => ({
    path,
    format: formatOf(path) ?? 'plain',
    bytes: Buffer.from(contents),
  }));
  const { documents, faults } = await convert(sources, { language: 'en', exclusions: new Exclusions(exclude) });
  if (faults.length > 0) throw new PackageError(faults);
  return {
    entities: documents.flatMap(({ entities }) => entities),
    passages: documents.flatMap(({ passages }) => passages),
  };
}

export async function textsOf(path: string, contents: Files[string]): Promise<string[]> {
  return (await importOf({ [path]: contents })).passages.map(({ text }) => text);
}
