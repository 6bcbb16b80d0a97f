import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Argument, Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ScoutAssistant } from '../../src/browser/element/index.ts';
import * as engine from '../../src/core/engine/index.ts';
import { SITE_FORMAT } from '../../src/server/gateway/answer/packages.ts';
import { configSchema } from '../../src/server/gateway/config.ts';
import { Ledger } from '../../src/server/gateway/ledger/ledger.ts';
import { createApp } from '../../src/server/app.ts';
import { memoryStore } from '../../src/server/node/sqlite.ts';
import { commandLine } from './testing.ts';

/** Each kind of public name, with its names. */
export type Surface = Record<string, string[]>;

const ELEMENT = fileURLToPath(new URL('../../src/browser', import.meta.url));

function packageSurface(): Surface {
  return {
    exports: Object.entries(manifest.exports).flatMap(([path, target]) =>
      typeof target === 'string' ? path : Object.keys(target).map((condition) => `${path} (${condition})`),
    ),
    bin: Object.keys(manifest.bin),
  };
}

function codeSurface(): Surface {
  return {
    engine: Object.keys(engine),
    attributes: ScoutAssistant.observedAttributes,
    members: Object.getOwnPropertyNames(ScoutAssistant.prototype),
  };
}

/** From the templates and style sheets themselves: a comment can go on naming what they have lost. */
function markupSurface(): Surface {
  const files = readdirSync(ELEMENT, { recursive: true, encoding: 'utf8' });
  const find = (ending: RegExp, pattern: RegExp): string[] =>
    files
      .filter((file) => ending.test(file))
      .flatMap((file) => [...readFileSync(join(ELEMENT, file), 'utf8').matchAll(pattern)])
      .flatMap(([, names = '']) => names.split(' '));
  const code = /(?<!\.test)\.ts$/;
  return {
    events: find(code, /'(scout-[a-z]+)': CustomEvent/g),
    slots: find(code, /<slot\s+name="([\w-]+)"/g),
    'CSS parts': find(code, /\spart="([\w -]+)"/g),
    'CSS properties': find(/\.css$/, /var\(\s*(--scout-[\w-]+)/g),
  };
}

function argumentUses({ required, variadic }: Argument, at: number): string[] {
  const name = `argument ${at + 1}`;
  return [name, ...(required ? [] : [`${name} left out`]), ...(variadic ? [`${name} repeated`] : [])];
}

function optionUses({ short, long, required, optional, variadic }: Option): string[] {
  const values = [
    ...(required ? [] : ['']),
    ...(required || optional ? [' VALUE'] : []),
    ...(variadic ? [' VALUE VALUE'] : []),
  ];
  return [short, long].flatMap((flag) => (flag ? values.map((value) => flag + value) : []));
}

/** One line for each way to call a command, so that making an argument optional only adds a line. */
function usesOf(command: Command, parents: string[] = []): string[] {
  const { registeredArguments, options, commands } = command;
  const path = [...parents, command.name()];
  const name = path.join(' ');
  const needsFlag = options.some(({ mandatory, defaultValue }) => mandatory && defaultValue === undefined);
  const uses = [
    ...registeredArguments.flatMap(argumentUses),
    ...options.flatMap(optionUses),
    ...(needsFlag ? [] : ['no flags']),
  ];
  return [name, ...uses.map((use) => `${name}: ${use}`), ...commands.flatMap((each) => usesOf(each, path))];
}

async function routes(): Promise<string[]> {
  const store = memoryStore();
  const app = await createApp(
    { format: SITE_FORMAT, config: configSchema.parse({ format: 1 }), builds: [] },
    { ledger: new Ledger(store), secrets: {}, log: () => undefined },
  );
  await store.close();
  // Middleware is listed among the routes.
  return app.routes
    .filter(({ method, path }) => method !== 'ALL' && !path.endsWith('*'))
    .map(({ method, path }) => `${method} ${path}`);
}

/** The kinds of name that the manual shows, read from the code. */
export async function currentSurface(): Promise<Surface> {
  const surface: Surface = {
    ...packageSurface(),
    ...codeSurface(),
    ...markupSurface(),
    commands: usesOf(await commandLine()),
    routes: await routes(),
  };
  return Object.fromEntries(Object.entries(surface).map(([kind, names]) => [kind, [...new Set(names)].sort()]));
}
