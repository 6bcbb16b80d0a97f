import { serveApp, type ServiceScope } from '../src/element/app/service.ts';

serveApp(self as unknown as ServiceScope);
