import type { GatewayServices } from '../gateway/routes/feature.ts';
import { Cascade } from './cascade.ts';
import { Faculty } from './model-pool.ts';

/** What the routes of the cascade and of research share. */
export interface School extends GatewayServices {
  cascade: Cascade;
  faculty: Faculty;
}

export function createCascadeServices(gateway: GatewayServices): School {
  const { ledger, config, client } = gateway;
  return { ...gateway, cascade: new Cascade(ledger, config.cascade), faculty: new Faculty(config, client) };
}
