import type { GatewayServices } from '../gateway/routes/feature.ts';
import { Cascade } from './cascade.ts';
import { ModelPool } from './model-pool.ts';

/** What the routes of the cascade and of research share. */
export interface CascadeServices extends GatewayServices {
  cascade: Cascade;
  modelPool: ModelPool;
}

export function createCascadeServices(gateway: GatewayServices): CascadeServices {
  const { ledger, config, client } = gateway;
  return { ...gateway, cascade: new Cascade(ledger, config.cascade), modelPool: new ModelPool(config, client) };
}
