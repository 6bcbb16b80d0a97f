import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @type {(folder: string) => string} */
function notice(folder) {
  /** @type {{ name: string, version: string, license: string }} */
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)(\.\w+)?$/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/**
 * Vite's own list of bundled libraries leaves out those of a worker, and the model runtimes are all in Scout's.
 * @param {string} fileName
 * @returns {{ collect: import('vite').Plugin, write: import('vite').Plugin }} Plugins for the worker and for the page.
 */
export function licenses(fileName) {
  /** @type {Set<string>} */
  const folders = new Set();
  /** @type {(bundle: import('vite').Rolldown.OutputBundle) => void} */
  const collect = (bundle) => {
    for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
      const folder = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0];
      if (folder) folders.add(folder);
    }
  };
  return {
    collect: { name: 'collect-licenses', generateBundle: (_, bundle) => collect(bundle) },
    write: {
      name: 'write-licenses',
      generateBundle(_, bundle) {
        collect(bundle);
        const source = ['# The libraries in Scout', ...[...folders].sort().map(notice)].join('\n\n');
        this.emitFile({ type: 'asset', fileName, source });
      },
    },
  };
}
