import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { browserFolder } from '../files/browser-folder.ts';
import { devHandler, type ReadEvents } from './routes.ts';
import { WatchedPackage } from './watch.ts';

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 5173;

/** Serves a package until the process ends. If no port is given and the default is busy, any free port is used. */
export async function serveDev(folder: string, port: number | undefined, readEvents: ReadEvents): Promise<void> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  const browser = browserFolder();
  const server = createServer();
  const listen = (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), 'listening');
  await listen(port ?? DEFAULT_PORT).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new Error(`Port ${port} is in use. Choose another with --port.`);
    return listen(0);
  });
  // The watcher starts last, since it would keep the process alive after a failure.
  server.on('request', devHandler(new WatchedPackage(folder), browser, readEvents));
  console.log(`Scout is serving ${folder} at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}
