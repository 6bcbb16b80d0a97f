import { SERVICE_WORKER_FILE } from '../../core/site/service-worker-file.ts';
import { home } from '../platform/home.ts';
import { ownScript } from '../platform/trusted-types.ts';

/** How long a model waits, on a first visit, for the service worker that would keep its code. */
const INSTALL_WAIT_MS = 10_000;

/** A new build's knowledge answers the next question. Its page loads at once, unless the visitor has begun. */
function followUpdates(container: ServiceWorkerContainer): void {
  const version = new URL(import.meta.url).searchParams.get('v');
  const button = document.querySelector<HTMLElement>('.update');
  let begun = false;
  for (const type of ['scout-question', 'input', 'click']) addEventListener(type, () => (begun = true));
  button?.addEventListener('click', () => location.reload());

  container.addEventListener('message', ({ data }: MessageEvent<unknown>) => {
    if (data === version) return;
    home.version = String(data);
    if (!begun) location.reload();
    else if (button) button.hidden = false;
  });
  const askVersion = (): void => container.controller?.postMessage('version');
  container.addEventListener('controllerchange', askVersion);
  // A new build may have taken over while this page was loading.
  askVersion();
}

function install(container: ServiceWorkerContainer): Promise<unknown> {
  const registering = container.register(ownScript(SERVICE_WORKER_FILE));
  // An installed app can stay open for weeks, with no navigation to make the browser look.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registering.then((registration) => registration.update()).catch(() => undefined);
  });
  return new Promise((resolve) => {
    registering.then(({ active }) => active && resolve(undefined), resolve);
    container.addEventListener('controllerchange', resolve);
    setTimeout(resolve, INSTALL_WAIT_MS);
  });
}

// Plain HTTP has no service workers, and an owner's own copy of this page is no app. Each works as any page does.
if ('serviceWorker' in navigator && document.querySelector('meta[name=generator][content=Scout]')) {
  followUpdates(navigator.serviceWorker);
  home.beforeModels = install(navigator.serviceWorker);
}
