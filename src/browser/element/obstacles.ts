const GAP = 8;

function elementsAt(root: Document | ShadowRoot, x: number, y: number, own: Element): Element[] {
  return root
    .elementsFromPoint(x, y)
    .filter((element) => element !== own && element.getRootNode() === root)
    .flatMap((element) => [element, ...(element.shadowRoot ? elementsAt(element.shadowRoot, x, y, own) : [])]);
}

/** Lifts the launcher above whatever the page has fixed under it, such as a cookie bar, while there is room. */
export function avoidObstacles(launcher: HTMLElement, own: Element): void {
  const { left, right, top, bottom, height } = launcher.getBoundingClientRect();
  const lifted = -parseFloat(launcher.style.translate.slice(4)) || 0;
  const tops = [left + 1, right - 1]
    .flatMap((x) => [top + 1, bottom - 1].flatMap((y) => elementsAt(document, x, y + lifted, own)))
    .filter((element) => /fixed|sticky/.test(getComputedStyle(element).position))
    .map((element) => element.getBoundingClientRect().top)
    .filter((edge) => edge > height + 2 * GAP);
  launcher.style.translate = tops.length > 0 ? `0px ${Math.min(...tops) - GAP - bottom - lifted}px` : '';
}
