/** What the minifier cannot shorten, since it knows neither HTML nor types. Both plugins read Scout's own source. */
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

/**
 * Makes each line break in an `html` template, with its indentation, the one space that it renders as. Where CSS keeps
 * white space, as in `<pre>`, a template must therefore have no line break of its own.
 */
export const compactTemplates = sourcePlugin('compact-templates', 'html`', (id, code) =>
  descendants(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true))
    .filter(ts.isTaggedTemplateExpression)
    .filter(({ tag }) => tag.getText() === 'html')
    .flatMap(({ template }) =>
      ts.isTemplateExpression(template)
        ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
        : [template],
    )
    .map((part) => ({ start: part.getStart(), end: part.end, text: part.getText().replace(/\r?\n\s*/g, ' ') })),
);
