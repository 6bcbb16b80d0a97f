import { SERVICE_WORKER_FILE } from '../../core/site/service-worker-file.ts';
import { home } from '../platform/home.ts';
import { trustedScriptUrl } from '../platform/trusted-types.ts';

/** On a first visit, how long model loading waits for the service worker, which caches the runtimes' code. */
const INSTALL_WAIT_MS = 10_000;

/** The `sessionStorage` key that carries a half-typed question over a reload. */
const DRAFT = 'scout:draft';

const panelRoot = (): ShadowRoot | null | undefined => document.querySelector('scout-assistant')?.shadowRoot;
const questionBox = (): HTMLTextAreaElement | null | undefined => panelRoot()?.querySelector('[part=input]');

function reloadWithDraft(): void {
  try {
    sessionStorage.setItem(DRAFT, questionBox()?.value ?? '');
  } finally {
    location.reload();
  }
}

async function restoreDraft(): Promise<void> {
  const draft = sessionStorage.getItem(DRAFT);
  if (!draft) return;
  await customElements.whenDefined('scout-assistant');
  // The box comes with the panel's code, which is fetched later.
  const observer = new MutationObserver(() => {
    const box = questionBox();
    if (!box) return;
    observer.disconnect();
    box.value = draft;
    box.focus();
    box.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    sessionStorage.removeItem(DRAFT);
  });
  observer.observe(panelRoot() ?? document, { childList: true, subtree: true });
}

/**
 * Switches the next question to a new build's knowledge. Reloads the page too, or shows the update button if the
 * visitor has already typed or clicked.
 */
function followUpdates(container: ServiceWorkerContainer): void {
  const version = new URL(import.meta.url).searchParams.get('v');
  const button = document.querySelector<HTMLElement>('.update');
  let hasInteracted = false;
  for (const type of ['scout-question', 'input', 'click']) addEventListener(type, () => (hasInteracted = true));
  button?.addEventListener('click', reloadWithDraft);

  container.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
    if (data === version) return;
    home.version = String(data);
    if (!hasInteracted) location.reload();
    else if (button) button.hidden = false;
  });
  const askVersion = (): void => container.controller?.postMessage(version);
  container.addEventListener('controllerchange', askVersion);
  // A new build may have taken over while this page was loading.
  askVersion();
}

function install(container: ServiceWorkerContainer): Promise<unknown> {
  const registering = container.register(trustedScriptUrl(SERVICE_WORKER_FILE));
  // Browsers check for updates on navigation, and an installed app can stay open for weeks without one.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registering.then((registration) => registration.update()).catch(() => undefined);
  });
  return new Promise((resolve) => {
    registering.then(({ active }) => active && resolve(undefined), resolve);
    container.addEventListener('controllerchange', resolve);
    setTimeout(resolve, INSTALL_WAIT_MS);
  });
}

// Plain HTTP has no service workers, and an owner's own page lacks the generator tag. Both run as ordinary pages.
if ('serviceWorker' in navigator && document.querySelector('meta[name=generator][content=Scout]')) {
  followUpdates(navigator.serviceWorker);
  // Storage may be blocked.
  restoreDraft().catch(() => undefined);
  home.beforeModels = install(navigator.serviceWorker);
}
