import { execFile, spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** Runs the built CLI to its end. Rejects, with its output, if it fails. */
export function scout(args: string[], env: NodeJS.ProcessEnv = {}): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });
}

export function startDev(folder: string, cli = CLI, options: string[] = []): Promise<{ url: string; stop(): void }> {
  const child = spawn(process.execPath, [cli, 'dev', folder, '--port', '0', ...options]);
  let output = '';
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (data) => (output += data));
    child.stdout.on('data', (data) => {
      const url = /http:\S+\/(?=\s)/.exec((output += data))?.[0];
      if (url) resolve({ url, stop: () => child.kill() });
    });
    child.on('exit', () => reject(new Error(`scout dev ended: ${output}`)));
  });
}
