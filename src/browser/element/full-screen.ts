/** Marks the entry that the panel has added to the history. */
const ENTRY = 'scoutPanel';

/** A router may copy the state to its next entry, so the mark names its page. */
export const isOnOwnEntry = (): boolean =>
  (history.state as Record<string, unknown> | null)?.[ENTRY] === location.pathname;

/**
 * Makes a dialog that fills the screen behave as a page of its own: the page behind stays still, Back closes it, and
 * it ends above the on-screen keyboard. Returns a clean-up function. Pass it `goesBack` only if the visitor closed
 * the panel: a script that closes it may be about to navigate, and `history.back()` would cancel that.
 */
export function fillScreen(dialog: HTMLDialogElement, close: () => unknown): (goesBack: boolean) => void {
  const ended = new AbortController();
  const { signal } = ended;
  const { style } = document.documentElement;
  const { overflow } = style;
  style.overflow = 'hidden';

  let isLeaving = false;
  // The existing state is copied, because the page's router may keep its own data there.
  if (!isOnOwnEntry()) history.pushState({ ...(history.state as object | null), [ENTRY]: location.pathname }, '');
  addEventListener('popstate', () => void (isOnOwnEntry() || close()), { signal });
  const onLinkClick = (event: MouseEvent): void => {
    const link = (event.target as Element).closest('a');
    if (link?.origin !== location.origin || link.target || event.ctrlKey || event.metaKey) return;
    // Going back now would cancel the navigation.
    isLeaving = true;
    close();
    if (link.pathname !== location.pathname || !link.hash) return;
    event.preventDefault();
    // The page can scroll to the anchor only after clean-up has restored `overflow`.
    signal.addEventListener('abort', () => setTimeout(() => location.replace(link.href)));
  };
  dialog.addEventListener('click', onLinkClick, { signal });

  // The on-screen keyboard shrinks only the visual viewport. Pinch zoom shrinks it too, hence the check on `scale`.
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
