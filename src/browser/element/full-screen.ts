/** Marks the entry that the panel has added to the history. */
const ENTRY = 'scoutPanel';

const isOnOwnEntry = (): boolean => !!(history.state as Record<string, unknown> | null)?.[ENTRY];

/**
 * Makes a dialog that fills the screen behave as a page of its own: the page behind stays still, Back closes it, and
 * it ends above the on-screen keyboard. Returns the function that undoes this. Only the visitor's own closing may go
 * back in the history: a script that closes the panel may be about to navigate.
 */
export function fillScreen(dialog: HTMLDialogElement, close: () => unknown): (goesBack: boolean) => void {
  const ended = new AbortController();
  const { signal } = ended;
  const { style } = document.documentElement;
  const { overflow } = style;
  style.overflow = 'hidden';

  let isLeaving = false;
  // A router keeps its own state in the entry, and must find it there.
  if (!isOnOwnEntry()) history.pushState({ ...(history.state as object | null), [ENTRY]: true }, '');
  addEventListener('popstate', () => void (isOnOwnEntry() || close()), { signal });
  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest('a');
    if (link?.origin !== location.origin || link.target || event.ctrlKey || event.metaKey) return;
    // Going back now would cancel the navigation.
    isLeaving = true;
    close();
    if (link.pathname !== location.pathname || !link.hash) return;
    event.preventDefault();
    // The page can scroll to the source only once it is free again.
    signal.addEventListener('abort', () => setTimeout(() => location.replace(link.href)));
  };
  dialog.addEventListener('click', follow, { signal });

  // The keyboard covers the layout viewport without changing it. A zoomed page has a small visual one for another reason.
  const fit = (): void => {
    const { height = 0, offsetTop = 0, scale } = visualViewport ?? {};
    const isCovered = scale === 1 && height < innerHeight - 1;
    Object.assign(dialog.style, { height: isCovered ? `${height}px` : '', top: isCovered ? `${offsetTop}px` : '' });
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit, { signal });
  fit();

  return (goesBack) => {
    ended.abort();
    style.overflow = overflow;
    Object.assign(dialog.style, { height: '', top: '' });
    if (goesBack && isOnOwnEntry() && !isLeaving) history.back();
  };
}
