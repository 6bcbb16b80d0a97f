import { Hono } from 'hono';
import { Cascade } from './cascade/cascade.ts';
import { completionRoutes } from './cascade/completions.ts';
import { ModelPool } from './cascade/model-pool.ts';
import { ownerRoutes } from './cascade/owner-routes.ts';
import type { Site } from './gateway/answer/packages.ts';
import type { Env, Host } from './gateway/guard/http.ts';
import { createGateway, type Feature, type GatewayServices } from './gateway/routes/routes.ts';
import { inboxFeature } from './inbox/inbox.ts';
import { STUDENT_TASKS } from './research/agents/tasks.ts';
import { researchFeature } from './research/routes.ts';

/** The inbox; and research and the cascade, which refuse their requests unless the owner has configured them. */
export function createFeatures(gateway: GatewayServices): Feature[] {
  const { ledger, config, client } = gateway;
  const services = {
    ...gateway,
    cascade: new Cascade(ledger, config.cascade),
    modelPool: new ModelPool(config, client),
  };
  const cascadeRoutes = new Hono<Env>()
    .route('/chat/completions', completionRoutes(services))
    .route('/cascade', ownerRoutes(services, STUDENT_TASKS));
  return [inboxFeature(gateway), researchFeature(services), { routes: cascadeRoutes }];
}

/** The whole server, as Node and the Cloudflare Worker run it. */
export function createApp(site: Site, host: Host): Promise<Hono<Env>> {
  return createGateway(site, host, createFeatures);
}
