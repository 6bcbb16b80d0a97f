import type { Config } from '../gateway/config.ts';
import type { Host } from '../gateway/guard/http.ts';
import { MeteredClient } from '../gateway/providers/metered.ts';
import { Cascade } from './cascade.ts';
import { Faculty } from './model-pool.ts';

/** What the routes of the cascade and of research share. */
export interface School extends Host {
  config: Config;
  client: MeteredClient;
  cascade: Cascade;
  faculty: Faculty;
}

export function openSchool(config: Config, host: Host): School {
  const client = new MeteredClient(host.ledger, config.limits, host.secrets, host.ai);
  const [cascade, faculty] = [new Cascade(host.ledger, config.cascade), new Faculty(config, client)];
  return { ...host, config, client, cascade, faculty };
}
