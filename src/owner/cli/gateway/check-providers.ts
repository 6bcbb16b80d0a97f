import { searchOf, usesBinding, type Service } from '../../../server/gateway/config.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { modelTrials, runTrial } from '../../../server/gateway/providers/check.ts';
import { MeteredClient } from '../../../server/gateway/providers/metered.ts';
import { memoryStore } from '../../../server/node/sqlite.ts';
import { searchTrial } from '../../../server/research/agents/search.ts';
import { readConfig, type ConfigOptions } from './read-config.ts';

/** Why no call can be made from here. */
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
  const trials = [...modelTrials(config, client), ...(search ? [searchTrial(search, client)] : [])];
  if (trials.length === 0) throw new Error('No provider is configured, so there is nothing to check.');
  for (const trial of trials) {
    // One model's limit must not keep the next of its account from being called.
    store.run('DELETE FROM pauses');
    const obstacle = obstacleTo(trial.service);
    const { works, detail } = obstacle ? { works: false, detail: obstacle } : await runTrial(trial);
    console.log(`${works ? 'ok    ' : 'FAILED'} ${trial.name}: ${detail}`);
    if (!works) process.exitCode = 1;
  }
  await store.close();
}
