/** What the minifier cannot shorten, since it knows neither HTML nor types. The plugins read Scout's own source. */
import ts from 'typescript';

/** @typedef {{ start: number, end: number, text: string }} Edit */

/** @type {(node: ts.Node) => ts.Node[]} */
function descendants(node) {
  const found = [node];
  node.forEachChild((child) => void found.push(...descendants(child)));
  return found;
}

/** @type {(name: string, marker: string, findEdits: (id: string, code: string) => Edit[]) => import('vite').Plugin} */
function sourcePlugin(name, marker, findEdits) {
  return {
    name,
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /\/src\/(browser|core)\/.+\.ts$/, code: marker },
      handler: (code, id) =>
        findEdits(id, code)
          .sort((a, b) => b.start - a.start)
          .reduce((edited, { start, end, text }) => edited.slice(0, start) + text + edited.slice(end), code),
    },
  };
}

/** @type {(template: ts.TemplateLiteral) => ts.Node[]} */
const literalParts = (template) =>
  ts.isTemplateExpression(template)
    ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
    : [template];

/** @type {(part: ts.Node) => Edit} */
const onOneLine = (part) => ({ start: part.getStart(), end: part.end, text: part.getText().replace(/\r?\n\s*/g, ' ') });

/**
 * Makes each line break in an `html` template, with its indentation, the one space that it renders as. Where CSS keeps
 * white space, as in `<pre>`, a template must therefore have no line break of its own.
 */
export const compactTemplates = sourcePlugin('compact-templates', 'html`', (id, code) =>
  descendants(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true))
    .filter(ts.isTaggedTemplateExpression)
    .filter(({ tag }) => tag.getText() === 'html')
    .flatMap(({ template }) => literalParts(template))
    .map(onOneLine),
);

const WORD_LISTS = /\/locales\/(\w+\/(grammar|vocabulary)|neutral\/data)\.ts$/;

/** A word list is split at any white space, so its line breaks and indentation are only weight. */
export const compactWordLists = sourcePlugin('compact-word-lists', '`', (id, code) =>
  WORD_LISTS.test(id)
    ? descendants(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true))
        .filter(ts.isNoSubstitutionTemplateLiteral)
        .map(onOneLine)
    : [],
);

/** @type {ts.LanguageService | undefined} */
let service;

/** One compiler serves the page's build and the worker's. It needs every type, or it could miss a member's use. */
function startService() {
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    { extends: './tsconfig.json', include: ['src/browser', 'workers/engine.ts'] },
    ts.sys,
    process.cwd(),
  );
  return ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getProjectVersion: () => '',
    getScriptFileNames: () => fileNames,
    getScriptVersion: () => '',
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
  });
}

/**
 * The names of a class's private members, constructor parameters included. A decorated one is left out, since Lit uses
 * its name. So is all of a subclass, whose short names would clash with its parent's.
 * @type {(node: ts.ClassDeclaration) => ts.Node[]}
 */
function privateNames({ members, heritageClauses }) {
  if (heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)) return [];
  const names = [...members, ...members.filter(ts.isConstructorDeclaration).flatMap(({ parameters }) => parameters)]
    .filter((member) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private)
    .filter((member) => !(ts.canHaveDecorators(member) && ts.getDecorators(member)))
    .flatMap(({ name }) => name ?? []);
  // An accessor pair, or an overloaded method, is declared more than once.
  return [...new Map(names.map((name) => [name.getText(), name])).values()];
}

/** Renames private members to `$0`, `$1` and so on, with the compiler's own "rename symbol". */
export const shortenPrivateNames = sourcePlugin('shorten-private-names', 'private ', (id, code) => {
  const compiler = (service ??= startService());
  const file = compiler.getProgram()?.getSourceFile(id);
  if (file?.text !== code) throw new Error(`${id} was changed before its private members were renamed.`);
  /** @type {(name: ts.Node, index: number) => Edit[]} */
  const rename = (name, index) =>
    (
      compiler.findRenameLocations(id, name.getStart(), false, false, { providePrefixAndSuffixTextForRename: true }) ??
      []
    ).map(({ textSpan: { start, length }, prefixText = '', suffixText = '' }) => ({
      start,
      end: start + length,
      text: `${prefixText}$${index.toString(36)}${suffixText}`,
    }));
  return descendants(file)
    .filter(ts.isClassDeclaration)
    .flatMap((node) => privateNames(node).flatMap(rename));
});
