import { searchOf, usesBinding, type Service } from '../../../server/gateway/config.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { modelProbes, runProbe } from '../../../server/gateway/providers/check.ts';
import { MeteredClient } from '../../../server/gateway/providers/metered.ts';
import { memoryStore } from '../../../server/node/sqlite.ts';
import { searchProbe } from '../../../server/research/agents/search.ts';
import { readConfig, type ConfigOptions } from './read-config.ts';

/** Why the service cannot be called from this process, if there is a reason. */
function obstacleTo(service: Service): string | undefined {
  if ('model' in service && usesBinding(service))
    return 'Only a Worker has the binding. Give it an "account" to check it by the REST API.';
  return service.key && !process.env[service.key] ? `Its key is missing: set ${service.key}.` : undefined;
}

/** Calls each configured service once, and says what is wrong. No ledger is touched, so a gateway may be running. */
export async function checkProviders(folder: string, options: ConfigOptions): Promise<void> {
  const config = await readConfig(folder, options);
  const search = searchOf(config);
  const store = memoryStore();
  const client = new MeteredClient(new Ledger(store), config.limits, process.env);
  const probes = [...modelProbes(config, client), ...(search ? [searchProbe(search, client)] : [])];
  if (probes.length === 0) throw new Error('No provider is configured, so there is nothing to check.');
  for (const probe of probes) {
    // Clear pauses, so that one model's rate limit does not skip the check of another on the same account.
    store.run('DELETE FROM pauses');
    const obstacle = obstacleTo(probe.service);
    const { works, detail } = obstacle ? { works: false, detail: obstacle } : await runProbe(probe);
    console.log(`${works ? 'ok    ' : 'FAILED'} ${probe.name}: ${detail}`);
    if (!works) process.exitCode = 1;
  }
  await store.close();
}
