import { SERVICE_WORKER_FILE } from '../../core/site/service-worker-file.ts';
import { home } from '../platform/home.ts';
import { trustedScriptUrl } from '../platform/trusted-types.ts';

/** On a first visit, how long model loading waits for the service worker, which caches the runtimes' code. */
const INSTALL_WAIT_MS = 10_000;

/**
 * Switches the next question to a new build's knowledge. Reloads the page too, or shows the update button if the
 * visitor has already typed or clicked.
 */
function followUpdates(container: ServiceWorkerContainer): void {
  const version = new URL(import.meta.url).searchParams.get('v');
  const button = document.querySelector<HTMLElement>('.update');
  let hasInteracted = false;
  for (const type of ['scout-question', 'input', 'click']) addEventListener(type, () => (hasInteracted = true));
  button?.addEventListener('click', () => location.reload());

  container.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
    if (data === version) return;
    home.version = String(data);
    if (!hasInteracted) location.reload();
    else if (button) button.hidden = false;
  });
  const askVersion = (): void => container.controller?.postMessage('version');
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
  home.beforeModels = install(navigator.serviceWorker);
}
