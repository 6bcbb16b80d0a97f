const test = '\\.test\\.ts$';
const nodeOnly = '^src/gateway/(node|testing)/';

/** A layer may import, from this project, only itself and the layers below it. */
const layer = (name, allowed) => ({
  name: `${name}-imports-downward`,
  severity: 'error',
  from: { path: `^src/${name}/`, pathNot: test },
  to: { path: '^(src|workers)/', pathNot: `^src/(${allowed.join('|')})/` },
});

export default {
  forbidden: [
    layer('language', ['language']),
    layer('knowledge', ['language', 'knowledge']),
    layer('engine', ['language', 'knowledge', 'engine']),
    layer('openai', ['engine', 'openai']),
    {
      name: 'portable-code-uses-no-node',
      severity: 'error',
      from: {
        path: '^(workers|src/(language|knowledge|engine|openai|runtime|element|storage|gateway|cascade|research))/',
        pathNot: [test, nodeOnly],
      },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'browser-code-stays-out-of-the-server',
      severity: 'error',
      from: { path: '^(workers|src/(runtime|element|storage))/', pathNot: [test, '^workers/(gateway|cloudflare)'] },
      to: { path: '^src/(gateway|cascade|research|import|cli)/', pathNot: '^src/research/protocol\\.ts$' },
    },
    {
      name: 'the-gateway-runs-in-a-worker',
      severity: 'error',
      from: { path: '^(workers/gateway|src/(gateway|cascade|research)/)', pathNot: [test, nodeOnly] },
      to: { path: ['^src/(runtime|element|storage|import|cli)/', nodeOnly] },
    },
    {
      name: 'the-cascade-knows-no-research',
      severity: 'error',
      from: { path: '^src/cascade/', pathNot: test },
      to: { path: '^src/research/' },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
};
