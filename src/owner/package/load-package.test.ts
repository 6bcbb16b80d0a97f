import { describe, expect, it } from 'vitest';
import { folderOf, SETTINGS, type Files } from '../../../test/support/documents.ts';
import { loadPackage } from './load-package.ts';

const load = async (files: Files) => loadPackage(await folderOf({ 'scout.yaml': SETTINGS, ...files }));

describe('a package’s folder', () => {
  it('reads documents that are dropped in it, and says what it left out', async () => {
    const { bundle, notes } = await load({
      'scout.yaml': `${SETTINGS}base: /docs/`,
      'faq.md': '## Dogs\n\nWelcome.',
      'p.csv': 'Name,Price\nRye,$5',
      'logo.png': '',
    });
    expect(bundle).toMatchObject({ entities: [{ id: 'rye' }], passages: [{ url: '/docs/faq#dogs' }] });
    expect(notes).toEqual([expect.stringContaining('logo.png: left out')]);
  });

  it('never publishes cases, reports, drafts, the quarantine or what is excluded', async () => {
    const { bundle } = await load({
      'scout.yaml': `${SETTINGS}exclude: [internal, "*.old.md", Wholesale]`,
      'own.yaml': 'entities: [{ id: rye, name: Rye, facts: { price: $5, wholesale: HIDDEN }, complete: wholesale }]',
      'my-checks.yaml': 'cases: [{ question: HIDDEN }]',
      'out.html': '<meta name="generator" content="Scout report"><p>HIDDEN</p>',
      'log.jsonl': 'HIDDEN',
      ...Object.fromEntries(
        ['.scout/a.md', 'Drafts/a.md', 'a.draft.md', 'x/internal/a.md', 'x/a.old.md', '~$a.docx'].map((path) => [
          path,
          'HIDDEN',
        ]),
      ),
    });
    expect(bundle.entities[0]?.facts).toEqual({ price: ['$5'] });
    expect(JSON.stringify(bundle)).not.toMatch(/hidden|wholesale/i);
  });

  it('lets the owner’s entity add to an imported one, and overrule it', async () => {
    const { bundle, overridden } = await load({
      'own.yaml': 'entities: [{ id: rye, name: Rye, aliases: dark bread, facts: { price: $6 } }]',
      'p.csv': 'Name,Price,Weight\nWheat,$4,1 kg\nRye,$5,800 g',
    });
    expect(bundle.entities[0]).toMatchObject({ aliases: ['dark bread'], facts: { price: ['$6'], weight: ['800 g'] } });
    expect(overridden).toMatchObject([{ file: 'p.csv', line: 3 }]);
  });

  it('reports the faults of all its data files at once', async () => {
    await expect(load({ 'a.yaml': 'pasages: []', 'b.json': '{\n"passages": 3}' })).rejects.toThrow(
      /^a.yaml:1: unknown key "pasages"\nb.json:2: "passages" must be a list/,
    );
  });

  it('says when a folder is not a package', async () => {
    await expect(loadPackage(await folderOf())).rejects.toThrow('it has no scout.yaml');
  });
});
