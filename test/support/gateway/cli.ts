import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { promisify } from 'node:util';

export interface Served {
  url: string;
  child: ChildProcess;
}

/** Runs a built CLI to its end. Rejects, with its output, if it fails. */
export async function runCli(cli: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  return (await promisify(execFile)(process.execPath, [cli, ...args], { env: { ...process.env, ...env } })).stdout;
}

/** `scout serve` on a free port. */
export function startServe(cli: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Served> {
  const child = spawn(process.execPath, [cli, 'serve', ...args, '--port', '0'], { env: { ...process.env, ...env } });
  const stderr: string[] = [];
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (data) => stderr.push(String(data)));
    child.on('exit', () => reject(new Error(stderr.join(''))));
    child.stdout.on('data', (data) => {
      const [, url] = /is at (\S+)\/ /.exec(String(data)) ?? [];
      if (url) resolve({ url, child });
    });
  });
}
