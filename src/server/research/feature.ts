import { PASS_HEADER } from '../../core/gateway/research-protocol.ts';
import type { CascadeServices } from '../cascade/services.ts';
import type { Feature } from '../gateway/routes/feature.ts';
import { Checker } from './agents/checker.ts';
import { researchRoutes } from './routes.ts';
import { ResearchService } from './service.ts';

export function researchFeature(services: CascadeServices): Feature {
  const checkers = services.packages.map(({ settings, language }) => new Checker(settings, language));
  const research = new ResearchService(services, checkers);
  return {
    routes: researchRoutes(services, research),
    status: () => ({ research: research.status }),
    headers: [PASS_HEADER],
    // A visitor who has entered the access code keeps their pass in a cookie.
    usesCookies: services.config.research !== undefined,
  };
}
