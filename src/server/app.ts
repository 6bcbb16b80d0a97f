import type { Hono } from 'hono';
import { cascadeFeature } from './cascade/feature.ts';
import { createCascadeServices } from './cascade/services.ts';
import type { Site } from './gateway/answer/packages.ts';
import type { Env, Host } from './gateway/guard/http.ts';
import type { Feature, GatewayServices } from './gateway/routes/feature.ts';
import { createGateway } from './gateway/routes/routes.ts';
import { inboxFeature } from './inbox/inbox.ts';
import { STUDENT_TASKS } from './research/agents/tasks.ts';
import { researchFeature } from './research/feature.ts';

/** The inbox; and research and the cascade, which refuse their requests unless the owner has configured them. */
export function createFeatures(gateway: GatewayServices): Feature[] {
  const services = createCascadeServices(gateway);
  return [inboxFeature(gateway), researchFeature(services), cascadeFeature(services, STUDENT_TASKS)];
}

/** The whole server, as Node and the Cloudflare Worker run it. */
export function createApp(site: Site, host: Host): Promise<Hono<Env>> {
  return createGateway(site, host, createFeatures);
}
