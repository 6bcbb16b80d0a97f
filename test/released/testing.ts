import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { vi } from 'vitest';
import type { Answer } from '../../src/core/engine/index.ts';
import type { Site } from '../../src/server/gateway/answer/packages.ts';
import { folderOf } from '../support/documents.ts';

export const RELEASED = fileURLToPath(new URL('../../fixtures/released', import.meta.url));
/** The hash of the released bundle. */
export const BUILD = '6818bda1e1ca983b';

export async function readJson<Data>(path: string): Promise<Data> {
  return JSON.parse(await readFile(join(RELEASED, path), 'utf8')) as Data;
}

export async function readWorkerSite(): Promise<Site> {
  return ((await import(/* @vite-ignore */ join(RELEASED, 'worker/site.js'))) as { default: Site }).default;
}

/** Even reading a package or a ledger can write to it. Resolves to a function that gives a path in the copy. */
export async function copyReleased(): Promise<(path: string) => string> {
  const folder = await folderOf();
  await cp(RELEASED, folder, { recursive: true });
  return (path) => join(folder, path);
}

let program: Command | undefined;

/** The real command line. Its module parses the process's arguments as it loads, which is where it is caught. */
export async function commandLine(): Promise<Command> {
  if (program) return program;
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(new Command());
  await import('../../src/owner/cli/main.ts');
  program = parse.mock.contexts[0] as Command;
  parse.mockRestore();
  return program;
}

/** Runs a command in this process, and resolves to all that it printed. */
export async function scout(...args: string[]): Promise<string> {
  const lines: string[] = [];
  const spies = (['log', 'warn', 'error'] as const).map((method) =>
    vi.spyOn(console, method).mockImplementation((line: string) => lines.push(line)),
  );
  try {
    await (await commandLine()).parseAsync(args, { from: 'user' });
    return lines.join('\n');
  } catch (cause) {
    throw new Error([...lines, (cause as Error).message].join('\n'), { cause });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** What `--json` printed, after any notes. */
export const lastJson = (output: string): unknown => JSON.parse(output.slice(output.lastIndexOf('\n') + 1));

export const citedBy = ({ sources }: Answer): string[] => sources.map(({ id }) => id);

/** The question, the source and the wording of each entry in `reviewed.yaml`. */
export const APPROVED = [
  ['How much is the welding class?', 'welding.price', 'The Welding class costs $120.'],
  ['Is there parking?', 'parking', 'Parking is free behind the building.'],
  [
    'Where do paint and solvents go?',
    'home/storage-24af',
    'Solvents and paint belong in the yellow cabinet by the back door.',
  ],
] as const;
