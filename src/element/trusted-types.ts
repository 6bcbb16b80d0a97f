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

/** Marks one of Scout's own script URLs as such. The policy checks nothing, so no other URL may be given to it. */
export function ownScript(url: string): string {
  return (policy ??= createPolicy()).createScriptURL(url);
}
