import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import { Scout } from '../../core/engine/scout.ts';
import { plainText } from '../../core/knowledge/blocks.ts';
import { openKnowledge, type Knowledge } from '../../core/knowledge/knowledge.ts';
import { blocksOf, factId } from '../../core/knowledge/sources.ts';
import type { SearchModelKind } from '../../core/models/catalogue.ts';
import { MANIFEST_FILE as MODEL_MANIFEST_FILE } from '../../core/models/model-manifest.ts';
import { CASES_FILE, PAGE_FILE } from '../../core/site/qualification-files.ts';
import { MANIFEST_FILE, MODELS_FOLDER, type SiteManifest } from '../../core/site/site-manifest.ts';
import { localModels, type Compiled } from '../build/compile.ts';
import { fillPage, qualificationFiles, renderPage } from '../build/page.ts';
import { browserFolder } from '../files/browser-folder.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { readLog, type LogEvent } from '../report/log.ts';
import { summarise } from '../report/summary.ts';
import { ModelHost, VectorHost } from './hosts.ts';
import { DEV_PATHS, type DevEvent, type QuestionGroup, type Section } from './page/protocol.ts';
import { saveCorrection } from './save-correction.ts';
import { WatchedPackage } from './watch.ts';

const PAGE = `<!doctype html><html lang="{{language}}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{path}}</title><body style="max-width: 44em; margin: 2em auto; padding: 1em; font: 16px/1.5 system-ui">
<p lang="en">On your site, this link opens {{path}}. This is what Scout has of that page.</p>`;
const SECTION = '<h2 id="{{anchor}}">{{title}}</h2><p style="white-space: pre-wrap">{{text}}</p>';

/** Stands in for a page of the owner's site, which `scout dev` does not serve. Undefined if no source links to it. */
function sourcePage(path: string, { sources, settings }: Knowledge): string | undefined {
  const sections = sources.flatMap((source) => {
    const [page, anchor = ''] = source.url?.split('#') ?? [];
    const title = source.title ?? source.entity?.name ?? '';
    return page === path ? fillPage(SECTION, { anchor, title, text: plainText(blocksOf(source)) }) : [];
  });
  return sections.length > 0 ? fillPage(PAGE, { path, language: settings.language }) + sections.join('') : undefined;
}

const HEADERS = new Map([
  // Cross-origin isolation, without which WebAssembly has one thread.
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
  ['Cache-Control', 'no-cache'],
  ['Vary', 'Origin'],
]);
/** The owner's own site, running on this machine, may embed the element. */
const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

const TEXT = 'text/plain; charset=utf-8';
const MAX_CORRECTION_BYTES = 50_000;

function send(response: ServerResponse, type: string, body: string | Uint8Array, status = 200): void {
  response.writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) }).end(body);
}

/** The models that this server provides. The WebGPU model comes from the hub, as it does for visitors. */
function servedModels({ settings }: Compiled): { name: string; kind: 'cpu' | SearchModelKind }[] {
  const models = localModels(settings);
  return (['cpu', 'encoder', 'reranker'] as const).flatMap((kind) =>
    models[kind] ? { name: models[kind], kind } : [],
  );
}

/** The vectors file takes the bundle's hash, since hashing the encoder's texts would take as long as indexing. */
function vectorsFile({ bundle, settings }: Compiled): string | undefined {
  return settings.models.encoder && bundle.file.replace(/bundle-(\w+)\.\w+$/, 'vectors-$1.bin');
}

function manifestOf(compiled: Compiled): SiteManifest {
  const { name, language } = compiled.settings;
  const file = vectorsFile(compiled);
  return {
    format: 2,
    packages: [{ name, language, bundle: compiled.bundle.file, vectors: file ? { file } : undefined }],
    models: servedModels(compiled).map(({ name }) => name),
    dev: true,
  };
}

async function streamChanges(watched: WatchedPackage, response: ServerResponse): Promise<void> {
  const sendEvent = ({ revision, fault }: DevEvent): void => {
    response.write(`data: ${JSON.stringify({ revision, fault })}\n\n`);
  };
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  watched.on('change', sendEvent);
  response.on('close', () => watched.off('change', sendEvent));
  sendEvent(await watched.state);
}

/** Blocks CSRF and DNS rebinding: in both, the Origin header is not this server's loopback origin. */
function isFromOwnPage({ method, headers: { origin = '', host } }: IncomingMessage): boolean {
  return method === 'POST' && LOOPBACK_ORIGIN.test(origin) && origin === `http://${host}`;
}

function sectionsOf({ loaded: { bundle } }: Compiled): Section[] {
  const facts = bundle.entities.flatMap((entity) =>
    Object.keys(entity.facts ?? {}).map((key) => ({ id: factId(entity, key), title: `${entity.name}: ${key}` })),
  );
  return [...bundle.passages.map(({ id, title }) => ({ id, title: title ?? '' })), ...facts];
}

/** Reads what visitors have reported. */
type ReadEvents = () => Promise<LogEvent[]>;

/** What still goes unanswered, and what was voted down. `posted` are the reports of the page's own questions. */
async function questionsToMend(events: LogEvent[], posted: unknown, { loaded }: Compiled): Promise<QuestionGroup[]> {
  const text = [posted]
    .flat()
    .map((report) => JSON.stringify(report))
    .join('\n');
  const own = readLog({ path: DEV_PATHS.unanswered, text }).events;
  const scout = new Scout(await openKnowledge(loaded.bundle));
  const { topics, disliked } = await summarise([...events, ...own], scout);
  return [
    ...topics,
    ...disliked.map(({ source, down, questions }) => ({ name: `voted down: ${source}`, count: down, questions })),
  ];
}

function devHandler(watched: WatchedPackage, browserFolder: string, readEvents: ReadEvents): RequestListener {
  const serveBrowserFile = sirv(browserFolder, { dev: true, etag: true });
  const serveModelFile = sirv(cacheDir('models'), { dev: true, etag: true });
  const models = new ModelHost();
  const vectorHost = new VectorHost();

  async function correct(request: IncomingMessage, response: ServerResponse, { loaded }: Compiled): Promise<void> {
    if (!isFromOwnPage(request))
      return send(response, TEXT, 'Only the page of "scout dev" may write corrections.', 403);
    if (!(Number(request.headers['content-length']) <= MAX_CORRECTION_BYTES))
      return send(response, TEXT, 'That is too long for a correction.', 413);
    const save = async (): Promise<string> => saveCorrection(watched.folder, loaded.bundle, await json(request));
    await save().then(
      (outcome) => send(response, TEXT, outcome),
      ({ message }: Error) => send(response, TEXT, `Nothing was saved. ${message}`, 400),
    );
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = new URL(request.url ?? '/', 'http://localhost').pathname.slice(1);
    if (path === DEV_PATHS.events) return streamChanges(watched, response);

    const { compiled, revision, fault } = await watched.state;
    if (path === '' || path === 'index.html') {
      const page = renderPage(compiled?.settings ?? { name: 'Scout', language: 'en' }, { revision });
      return send(response, 'text/html; charset=utf-8', page);
    }
    if (path === MANIFEST_FILE) {
      if (!compiled) return send(response, TEXT, fault ?? '', 503);
      return send(response, 'application/json', JSON.stringify(manifestOf(compiled)));
    }
    if (compiled && path === DEV_PATHS.corrections) return correct(request, response, compiled);
    if (compiled && path === DEV_PATHS.unanswered) {
      if (!isFromOwnPage(request)) return send(response, TEXT, 'Only the page of "scout dev" may read these.', 403);
      const groups = await questionsToMend(await readEvents(), await json(request), compiled);
      return send(response, 'application/json', JSON.stringify(groups));
    }
    if (compiled && path === DEV_PATHS.sections)
      return send(response, 'application/json', JSON.stringify(sectionsOf(compiled)));
    if (compiled && [PAGE_FILE, CASES_FILE].includes(path)) {
      const type = path === PAGE_FILE ? 'text/html; charset=utf-8' : 'application/json';
      return send(
        response,
        type,
        (await qualificationFiles(await openKnowledge(compiled.loaded.bundle))).get(path) ?? '',
      );
    }
    if (path === compiled?.bundle.file) return send(response, 'application/octet-stream', compiled.bundle.contents());
    if (compiled && path === vectorsFile(compiled)) {
      // Given an empty reply, the page answers by words and asks again.
      const vectors = await vectorHost.vectors(compiled.loaded.bundle);
      return send(response, 'application/octet-stream', vectors ?? '', vectors ? 200 : 202);
    }

    const isPage = compiled && request.headers.accept?.includes('text/html');
    const page = isPage && sourcePage(`/${path}`, await openKnowledge(compiled.loaded.bundle));
    if (page) return send(response, 'text/html; charset=utf-8', page);

    const model = compiled && servedModels(compiled).find(({ name }) => path.startsWith(`${MODELS_FOLDER}/${name}/`));
    if (!model) return serveBrowserFile(request, response);
    if (path.endsWith(`/${MODEL_MANIFEST_FILE}`)) {
      const isWanted = request.method === 'POST' && LOOPBACK_ORIGIN.test(request.headers.origin ?? '');
      return send(
        response,
        'application/json',
        JSON.stringify(await models.manifest(model.name, model.kind, isWanted)),
      );
    }
    request.url = path.slice(MODELS_FOLDER.length);
    serveModelFile(request, response);
  }

  return (request, response) => {
    for (const [name, value] of HEADERS) response.setHeader(name, value);
    const { origin } = request.headers;
    if (origin && LOOPBACK_ORIGIN.test(origin)) response.setHeader('Access-Control-Allow-Origin', origin);
    route(request, response).catch((error: Error) => {
      console.error(`${request.url}: ${error.message}`);
      if (response.headersSent) response.end();
      else send(response, TEXT, error.message, 500);
    });
  };
}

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
