/** The import rules of docs/architecture.md. Tests may import anything, so they are left out. */
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The Cloudflare Worker's entry belongs to the server, and the other workers' to the browser. */
const browser = '^(src/browser/|workers/(engine|service))';
const server = '^(src/server/|workers/(gateway|cloudflare))';
const owner = '^src/owner/';
const core = '^src/core/';
const devPage = '^src/owner/dev/page/';

export default {
  forbidden: [
    forbid('core-imports-no-other-home', { path: core }, { path: [browser, server, owner] }),
    forbid('browser-imports-only-core', { path: browser }, { path: [server, owner] }),
    forbid('server-imports-only-core', { path: server }, { path: [browser, owner] }),
    forbid('only-commands-start-the-server', { path: owner, pathNot: '^src/owner/cli/' }, { path: server }),
    forbid('only-the-dev-page-uses-the-element', { path: owner, pathNot: devPage }, { path: browser }),
    forbid('source-imports-no-test-code', {}, { path: '^(test|e2e|bench)/' }),
    forbid(
      'only-the-owner-and-the-node-host-use-node',
      { path: [core, browser, server, devPage], pathNot: '^src/server/node/' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'the-worker-uses-no-node-host',
      { path: server, pathNot: '^src/server/node/' },
      { path: '^src/server/node/' },
    ),

    forbid('language-stands-alone', { path: '^src/core/language/' }, { path: '^src/core/(?!language/)' }),
    forbid(
      'knowledge-imports-only-language',
      { path: '^src/core/knowledge/' },
      { path: '^src/core/(?!language/|knowledge/)' },
    ),
    forbid(
      'engine-imports-only-knowledge',
      { path: '^src/core/engine/' },
      { path: '^src/core/(?!language/|knowledge/|engine/)' },
    ),
    forbid('the-gateway-imports-no-feature', { path: '^src/server/gateway/' }, { path: '^src/server/(?!gateway/)' }),
    forbid('the-cascade-imports-no-research', { path: '^src/server/cascade/' }, { path: '^src/server/research/' }),

    forbid('no-cycles-between-files', {}, { circular: true }),
    { ...forbid('no-cycles-between-folders', {}, { circular: true }), scope: 'folder' },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
};
