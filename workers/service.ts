import { serveApp, type ServiceScope } from '../src/browser/app/service.ts';

serveApp(self as unknown as ServiceScope);
