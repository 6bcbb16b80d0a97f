import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Argument, Command, Option } from 'commander';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };
import { ScoutAssistant } from '../../src/browser/element/index.ts';
import { SITE_FORMAT } from '../../src/server/gateway/answer/packages.ts';
import { configSchema } from '../../src/server/gateway/config.ts';
import { Ledger } from '../../src/server/gateway/ledger/ledger.ts';
import { createApp } from '../../src/server/app.ts';
import { memoryStore } from '../../src/server/node/sqlite.ts';
import { commandLine } from './testing.ts';

/** Each kind of public name, with its names. */
export type Surface = Record<string, string[]>;

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ELEMENT = join(ROOT, 'src/browser');
/** The plugin's code and its types are shipped from two files. */
const ENTRIES = {
  '.': ['src/browser/element/index.ts'],
  './engine': ['src/core/engine/index.ts'],
  './vite': ['src/owner/vite/plugin.ts', 'src/owner/vite/types.d.ts'],
};

function packageSurface(): Surface {
  return {
    exports: Object.entries(manifest.exports).flatMap(([path, target]) =>
      typeof target === 'string' ? path : Object.keys(target).map((condition) => `${path} (${condition})`),
    ),
    bin: Object.keys(manifest.bin),
  };
}

/** The compiler is asked, since types leave nothing to look at when the code runs. */
function declaredSurface(): Surface {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), (path) => ts.sys.readFile(path)) as {
    config: { compilerOptions: object };
  };
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const roots = Object.values(ENTRIES).flatMap((paths) => paths.map((path) => join(ROOT, path)));
  const program = ts.createProgram(roots, options);
  const checker = program.getTypeChecker();
  const exportsOf = (path: string): ts.Symbol[] => {
    const file = program.getSourceFile(join(ROOT, path));
    const module = file && checker.getSymbolAtLocation(file);
    return module ? checker.getExportsOfModule(module) : [];
  };
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const named = (symbol: ts.Symbol): string[] => {
    const isValue =
      resolved(symbol).flags & ts.SymbolFlags.Value && !symbol.declarations?.some(ts.isTypeOnlyExportDeclaration);
    return [
      ...(isValue ? [symbol.name] : []),
      ...(resolved(symbol).flags & ts.SymbolFlags.Type ? [`type ${symbol.name}`] : []),
    ];
  };
  const exported = (name: string): ts.Symbol[] =>
    ENTRIES['.'].flatMap(exportsOf).flatMap((symbol) => (symbol.name === name ? resolved(symbol) : []));
  const membersOf = (name: string): ts.Symbol[] =>
    exported(name).flatMap((symbol) => checker.getDeclaredTypeOfSymbol(symbol).getProperties());

  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Override;
  const members = membersOf('ScoutAssistant').filter(
    ({ valueDeclaration: node }) =>
      node?.getSourceFile().fileName.includes('/src/browser/') &&
      !(ts.getCombinedModifierFlags(node) & hidden) &&
      !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal'),
  );
  const isMethod = ({ flags }: ts.Symbol): boolean => Boolean(flags & ts.SymbolFlags.Method);
  // Lit does not observe `lang`, which the element reads from the page and declares in a tag.
  const tagged = exported('ScoutAssistant')
    .flatMap((symbol) => symbol.getJsDocTags())
    .flatMap(({ name, text }) => (name === 'attr' && /} ([\w-]+)/.exec(ts.displayPartsToString(text))?.[1]) || []);

  const events: string[] = [];
  const findEvents = (node: ts.Node): void => {
    const name = ts.isCallExpression(node) && node.expression.getText() === 'emit' && node.arguments[1];
    const type = name && checker.getTypeAtLocation(name);
    for (const each of !type ? [] : type.isUnion() ? type.types : [type])
      if (each.isStringLiteral()) events.push(each.value);
    node.forEachChild(findEvents);
  };
  program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.includes('/src/browser/'))
    .forEach(findEvents);

  return {
    ...Object.fromEntries(
      Object.entries(ENTRIES).map(([entry, paths]) => [`names of ${entry}`, paths.flatMap(exportsOf).flatMap(named)]),
    ),
    attributes: [...ScoutAssistant.observedAttributes, ...tagged],
    properties: members.filter((member) => !isMethod(member)).map(({ name }) => name),
    methods: members.filter(isMethod).map(({ name }) => name),
    events,
    strings: membersOf('Strings').map(({ name }) => name),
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

/** Every name that an owner's page, script or program can depend on, read from the code. */
export async function currentSurface(): Promise<Surface> {
  const surface: Surface = {
    ...packageSurface(),
    ...declaredSurface(),
    ...markupSurface(),
    commands: usesOf(await commandLine()),
    routes: await routes(),
  };
  return Object.fromEntries(Object.entries(surface).map(([kind, names]) => [kind, [...new Set(names)].sort()]));
}
