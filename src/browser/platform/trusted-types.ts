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
    // A page may restrict the names of policies without requiring any.
    return rules;
  }
}

/** Marks the blobs that a library in the engine's worker starts workers from. A blob worker has the page's policy. */
export function trustBlobWorkers(): void {
  if (typeof Worker === 'undefined') return;
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(String(url).startsWith('blob:') ? ownScript(String(url)) : url, options);
    }
  };
}

/** Marks one of Scout's own script URLs as such. The policy checks nothing, so no other URL may be given to it. */
export function ownScript(url: string): string {
  return (policy ??= createPolicy()).createScriptURL(url);
}
