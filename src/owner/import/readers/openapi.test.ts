import { describe, expect, it } from 'vitest';
import { folderOf, importOf, serve, type Files } from '../../../../test/support/documents.ts';
import { PublicationRecord } from '../publication/record.ts';
import { fetchSource, importFetched } from '../source.ts';

const V3 = `openapi: 3.1.0
info: { title: Kiln API }
paths:
  /firings/{id}:
    parameters: [{ $ref: '#/components/parameters/id' }]
    put:
      tags: [Firings]
      summary: Move a firing
      description: Gives it a **new** slot.
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Slot' } } } }
      responses: { 409: { description: The slot is taken } }
    delete: { summary: Purge, x-internal: true }
components:
  parameters:
    id: { name: id, in: path, required: true, schema: { type: integer } }
  schemas:
    Slot: { required: [day], properties: { day: { enum: [mon, fri], description: When to fire }, next: { $ref: '#/components/schemas/Slot' } } }
`;
const V2 = JSON.stringify({
  swagger: '2.0',
  host: 'kiln.example',
  basePath: '/v1',
  paths: {
    '/glazes': { get: { deprecated: true, parameters: [{ name: 'cone', in: 'query', type: 'integer', default: 6 }] } },
  },
});

async function importSite(from: string, include: string[] = []) {
  const folder = await folderOf();
  const request = { folder, from, exclude: [], include, record: new PublicationRecord(folder) };
  return importFetched(await fetchSource(request), request);
}

function serveFiles(files: Files): Promise<string> {
  return serve(({ url = '' }, response) => {
    const path = url.slice(1).replace(/(^|\/)$/, '$1index.html');
    const type = path.endsWith('.html') ? 'text/html' : 'text/plain';
    response.writeHead(path in files ? 200 : 404, { 'Content-Type': type }).end(files[path]);
  });
}

describe('OpenAPI', () => {
  it('makes a section of each operation of version 3', async () => {
    const { passages } = await importOf({ 'kiln.yml': V3 });
    expect(passages.map(({ title }) => title)).toEqual(['Kiln API › Firings › Move a firing']);
    expect(passages[0]?.text.split(/\n+/)).toEqual([
      '`PUT /firings/{id}`: Gives it a new slot.',
      'Parameters:',
      '- `id` (path, integer, required)',
      'Request body:',
      '- `day` (required, one of mon, fri): When to fire',
      '- `next`',
      'Responses:',
      '- `409`: The slot is taken',
    ]);
  });

  it('reads version 2', async () => {
    expect((await importOf({ 'kiln.json': V2 })).passages).toMatchObject([
      { title: 'Base URL', text: '- `kiln.example/v1`' },
      {
        title: 'GET /glazes',
        text: '`GET /glazes` (deprecated)\n\nParameters:\n\n- `cone` (query, integer, default 6)',
      },
    ]);
  });

  it.each([
    ['swagger: "1.2"', 'version 2 or 3'],
    ['openapi: 3.0.0\npaths: [a]', '"paths"'],
    ['openapi: 3.0.0\npaths: {', 'cannot be read'],
  ])('refuses %j', async (text, cause) => {
    await expect(importOf({ 'a.yaml': text })).rejects.toThrow(cause);
  });
});

describe.each([
  ['a folder', folderOf],
  ['a crawl', serveFiles],
])('an OpenAPI file in %s', (_, publish) => {
  const home = '<p>We fire pots.</p><a href="/ref/">Reference</a>';
  const apiOf = async (page: string, others: Files = {}) => {
    const files = { 'index.html': home, 'ref/index.html': page, 'ref/kiln.json': V2, ...others };
    return (await importSite(await publish(files))).documents.find(({ path }) => path === 'ref/kiln.json');
  };
  const viewer = '<rapi-doc spec-url="kiln.json"></rapi-doc>';

  it.each<[string, Files?]>([
    [viewer],
    ['<script id="api-reference" data-url="/ref/kiln.json"></script>'],
    ['<elements-api apiDescriptionUrl="./kiln.json"></elements-api>'],
    ['<script>Redoc.init("kiln.json")</script>'],
    ['<script>Scalar.createApiReference("#app", {\n// The file\nurl: `kiln.json` })</script>'],
    [
      '<div id="swagger-ui"></div><script src="start.js"></script>',
      {
        'ref/start.js': 'SwaggerUIBundle({ configUrl: "config.json" })',
        'ref/config.json': '{"urls":[{"url":"kiln.json"}]}',
      },
    ],
  ])('is imported, and links to its page: %s', async (page, others) => {
    expect((await apiOf(page, others))?.passages.at(-1)?.url).toMatch(/\/ref\/$/);
  });

  it.each<[string, Files?]>([
    ['<p>Our swagger file is "kiln.json".</p>'],
    [`<!-- ${viewer} -->`],
    ['<script>SwaggerUIBundle({\n// url: "kiln.json"\n})</script>'],
    [`<meta name="robots" content="noindex">${viewer}`],
    [viewer, { 'robots.txt': 'User-agent: *\nDisallow: /ref/kiln.json' }],
  ])('is left out: %s %j', async (page, others) => {
    expect(await apiOf(page, others)).toBeUndefined();
  });
});

it('reports an OpenAPI file that no page loads, and takes it if it is named', async () => {
  const site = await folderOf({ 'index.md': 'We fire pots.', 'swagger.json': V2 });
  expect((await importSite(site)).notes).toContain('Left out, as no page links to it: swagger.json.');
  expect((await importSite(site, ['swagger.json'])).documents).toHaveLength(2);
});
