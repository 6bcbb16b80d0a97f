interface Policy {
  createScriptURL(url: string): string;
}
interface Factory {
  createPolicy(name: string, rules: Policy): Policy;
}

let policy: Policy | undefined;

function createPolicy(): Policy {
  const rules = { createScriptURL: (url: string) => url };
  try {
    return (globalThis as { trustedTypes?: Factory }).trustedTypes?.createPolicy('scout', rules) ?? rules;
  } catch {
    // A CSP may forbid this policy name without requiring Trusted Types. Plain strings then still work.
    return rules;
  }
}

/**
 * Patches `Worker` to pass blob URLs through Scout's Trusted Types policy. Libraries in the engine's worker start
 * workers from blobs, and a worker that itself came from a blob inherits the page's CSP.
 */
export function trustBlobWorkers(): void {
  if (typeof Worker === 'undefined') return;
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(String(url).startsWith('blob:') ? trustedScriptUrl(String(url)) : url, options);
    }
  };
}

/** Passes a URL through the Trusted Types policy. The policy checks nothing, so give it only Scout's own scripts. */
export function trustedScriptUrl(url: string): string {
  return (policy ??= createPolicy()).createScriptURL(url);
}
