import { installDependencies, ROOT, step } from './run.js';

installDependencies();
step('npm run --silent build:cli');
step('npm run --silent build:browser');

// The CLI runs in this process, so that a signal to it ends the server.
process.chdir(ROOT);
process.argv.splice(2, 0, 'dev', 'knowledge');
await import(new URL('../dist/cli/main.js', import.meta.url).href);
