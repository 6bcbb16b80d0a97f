// npm runs this when it installs Scout from a Git URL or a folder. In a checkout, .npmrc keeps it from running.
import { installDependencies, step } from './run.js';

installDependencies();
step('npm run --silent build');
