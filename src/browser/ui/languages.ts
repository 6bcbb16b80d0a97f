/** The element's own language, then those of what contains it, nearest first. */
export function languagesAround(element: Element): string[] {
  const tags: string[] = [];
  for (let node: Node | null = element; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof HTMLElement) tags.push(node.lang);
  }
  // An element that is not yet in the page is taken to be bound for it.
  return [...new Set([...tags, document.documentElement.lang])].filter(Boolean);
}
