import type { ElementContent } from 'hast';
import type { MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import type { Options, State } from 'mdast-util-to-hast';

type Component = MdxJsxFlowElement | MdxJsxTextElement;

/** The properties in which tabs, accordions and cards keep their heading. */
const HEADING_PROPERTIES = ['title', 'question', 'label', 'summary', 'value'];

function component(state: State, node: Component): ElementContent {
  const written = (name: string): string | undefined => {
    const value = node.attributes.find((each) => 'name' in each && each.name === name)?.value;
    return typeof value === 'string' ? value : undefined;
  };
  const element = (tagName: string, children: ElementContent[]): ElementContent => ({
    type: 'element',
    tagName,
    properties: {
      id: written('id'),
      href: written('href'),
      className: (written('className') ?? written('class'))?.split(' '),
    },
    children,
    position: node.position,
  });
  const description = written('description');
  const children: ElementContent[] = [
    ...(description ? [element('p', [{ type: 'text', value: description }])] : []),
    ...state.all(node),
  ];
  if (node.name && /^[a-z][a-z\d]*$/.test(node.name)) return element(node.name, children);
  const title = HEADING_PROPERTIES.map(written).find(Boolean);
  if (title && children.length > 0)
    return element('details', [element('summary', [{ type: 'text', value: title }]), ...children]);
  return element(node.type === 'mdxJsxFlowElement' ? 'div' : 'span', children);
}

/** Components are read for the text that they wrap. No code is run. */
export function mdxHandlers(lookUp: (name: string) => string): Options['handlers'] {
  const expression = (_: State, { value }: { value: string }): ElementContent => {
    const code = value.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, '').trim();
    return { type: 'text', value: code && (/^(["'])([^"'\\]*)\1$/.exec(code)?.[2] ?? lookUp(code)) };
  };
  return {
    mdxjsEsm: () => undefined,
    mdxFlowExpression: () => undefined,
    mdxTextExpression: expression,
    mdxJsxFlowElement: component,
    mdxJsxTextElement: component,
  };
}
