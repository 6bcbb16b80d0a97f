import { installChromium } from './chromium.js';
import { installDependencies, ROOT, step } from './run.js';

installDependencies();
installChromium();
step('npm run --silent build:cli');
step('npm run --silent build:browser');
step('npx vite build --config bench/vite.config.ts');
step('npx vite build --config bench/vite.config.ts --ssr bench/main.ts');

// Paths among the arguments are from where npm was run.
process.chdir(process.env.INIT_CWD ?? ROOT);
await import(new URL('../node_modules/.bench/node/main.js', import.meta.url).href);
