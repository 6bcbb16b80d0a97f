/** The `lang` of the element, then those of its ancestors across shadow roots, nearest first. */
export function languagesAround(element: Element): string[] {
  const tags: string[] = [];
  for (let node: Node | null = element; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof HTMLElement) tags.push(node.lang);
  }
  // The page's language is added last, for an element that is not attached yet.
  return [...new Set([...tags, document.documentElement.lang])].filter(Boolean);
}
