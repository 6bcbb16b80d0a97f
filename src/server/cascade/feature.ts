import { Hono } from 'hono';
import type { Env } from '../gateway/guard/http.ts';
import type { Feature } from '../gateway/routes/feature.ts';
import { completionRoutes } from './completions.ts';
import { ownerRoutes } from './owner-routes.ts';
import type { CascadeServices } from './services.ts';
import type { Task } from './task.ts';

/** `tasks` are those of other features that a student may be registered for. */
export function cascadeFeature(services: CascadeServices, tasks: Task[]): Feature {
  return {
    routes: new Hono<Env>()
      .route('/chat/completions', completionRoutes(services))
      .route('/cascade', ownerRoutes(services, tasks)),
  };
}
