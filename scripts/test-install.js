import { installChromium } from './chromium.js';
import { installDependencies, step } from './run.js';

installDependencies();
installChromium();
step('npm run --silent build');
step('npx playwright test --config e2e/install');
