import { readFile, rm, writeFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { concealTopic } from '../../src/core/knowledge/private-topics.ts';
import { loadLanguage } from '../../src/core/language/language.ts';
import { sectionOfChunk } from '../../src/owner/import/snapshot/upgrade.ts';
import { startPackage } from '../../src/owner/import/start-package.ts';
import { readPackage } from '../../src/owner/package/load-package.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';
import { ReviewQueue } from '../../src/owner/think/review-queue.ts';
import { APPROVED, citedBy, copyReleased, scout } from './testing.ts';

async function expectEditsKept(folder: string): Promise<void> {
  const bundle = await readPackage(folder);
  const holding = (words: string) => bundle.passages.filter(({ text }) => text.includes(words));
  expect(holding('Lockers cost $12 a month and are in the basement.')).toHaveLength(1);
  expect(holding('Tours start every Saturday')).toMatchObject([
    { phrasings: ['can somebody show me around', 'open house'] },
  ]);
  expect(holding('The wifi network is called Sawdust')).toMatchObject([{ id: 'wifi' }]);
  // The neighbours of the edited passage and of the deleted one.
  for (const words of ['blue shelves', 'yellow cabinet', "30 days' notice", 'key fob deposit'])
    expect(holding(words), words).toHaveLength(1);
  // Nowhere in the bundle, since a wider excerpt could show them from any field.
  expect(JSON.stringify(bundle)).not.toMatch(/\$8 a month|first floor|picnic/);
}

async function expectCasesPass(folder: string): Promise<void> {
  expect(await scout('eval', folder, '--lexical', '--gate', 'correct=1')).toMatch(/^correct +1\.000 +of 14$/m);
}

async function expectApprovedServed(folder: string): Promise<void> {
  const assistant = await openScout(folder, { lexical: true });
  for (const [question, source, wording] of APPROVED) {
    const { answer } = await assistant.ask(question);
    expect(answer.text).toContain(wording);
    expect(answer.kind).toBe('reviewed');
    // An import joins a released passage into its section.
    expect([source, sectionOfChunk(source)]).toContain(citedBy(answer)[0]);
  }
}

describe('the released package', () => {
  it('has its settings, entities and passages, with its site gone', async () => {
    const at = await copyReleased();
    await rm(at('site'), { recursive: true });
    const { settings, entities, passages } = await readPackage(at('package'));
    expect(settings).toMatchObject({
      name: 'Fernhill Workshop',
      language: 'en',
      persona: { greeting: 'Welcome to the workshop.' },
      contact: { text: 'Email the stewards', url: 'mailto:stewards@example.com' },
      suggestions: ['Is there parking?'],
      private: [concealTopic('member addresses', await loadLanguage('en'))],
      never: ['free materials'],
      models: { webgpu: 'none', cpu: 'none', encoder: 'Xenova/all-MiniLM-L6-v2' },
    });
    expect(entities.map(({ id }) => id).sort()).toEqual(['anytime', 'evening', 'ines', 'pottery', 'welding']);
    expect(entities.find(({ id }) => id === 'welding')).toMatchObject({
      aliases: ['MIG course'],
      facts: { price: ['$120'], duration: ['6 hours'], metals: ['steel', 'aluminium'], teacher: ['ines'] },
      complete: ['metals'],
      boundary: 'We do not teach underwater welding.',
    });
    expect(entities.find(({ id }) => id === 'anytime')?.facts).toEqual({ price: ['$60'], 'guest passes': ['4'] });
    expect(passages).toHaveLength(23);
    const texts = passages.map(({ text }) => text).join('\n');
    for (const code of ['__init__.py', 'jobs/**/*.dxf', '*args, **kwargs', 'width * height'])
      expect(texts).toContain(code);
    await expectEditsKept(at('package'));
    await expectCasesPass(at('package'));
  });

  it('passes its checks and its cases', async () => {
    const at = await copyReleased();
    expect(await scout('check', at('package'))).toContain('Errors: 0. Warnings: 0.');
    await expectEditsKept(at('package'));
    await expectCasesPass(at('package'));
  });

  it('keeps the owner’s edits, cases and approved wording when it is imported again, and again', async () => {
    const at = await copyReleased();
    const importAgain = async (): Promise<string> => {
      await startPackage(at('package'), {}, () => undefined);
      return readFile(at('package/imported/from-site.yaml'), 'utf8');
    };
    const snapshot = await importAgain();
    expect(snapshot).toContain("# The page still has last year's price.");
    await expectEditsKept(at('package'));
    await expectCasesPass(at('package'));
    await expectApprovedServed(at('package'));
    expect(await importAgain()).toBe(snapshot);
  });

  it('follows a change to the site beside the edited passage', async () => {
    const at = await copyReleased();
    const page = await readFile(at('site/index.html'), 'utf8');
    await writeFile(at('site/index.html'), page.replace('for 21 days', 'for 28 days'));
    await startPackage(at('package'), {}, () => undefined);
    const bundle = JSON.stringify(await readPackage(at('package')));
    expect(bundle).toContain('on the blue shelves for 28 days');
    expect(bundle).not.toContain('21 days');
    await expectEditsKept(at('package'));
    await expectCasesPass(at('package'));
  });
});

describe('the released think store', () => {
  it('serves its approved wording', async () => {
    const at = await copyReleased();
    await expectApprovedServed(at('package'));
  });

  it('serves the waiting wording once it is approved, and loses nothing else', async () => {
    const at = await copyReleased();
    const wording = 'Gift cards are sold at the front desk.';
    const ask = async (): Promise<string> =>
      (await (await openScout(at('package'), { lexical: true })).ask('Do you sell gift cards?')).answer.text;
    const listed = await scout('think', at('package'), '--lexical');
    expect(listed).toContain(`Proposed: ${wording}`);
    expect(listed).not.toContain('lapsed');
    expect(await ask()).not.toContain(wording);

    expect(await scout('think', at('package'), '--lexical', '--approve', 'f2014f63')).toContain('quarantine is empty');
    expect(await ask()).toContain(wording);
    await expectApprovedServed(at('package'));
    expect(await readFile(at('package/.scout/quarantine.yaml'), 'utf8')).toContain('98341979');
  });

  it('still knows the rejected wording', async () => {
    const folder = (await copyReleased())('package');
    const gate = await ReviewQueue.open(folder, await openScout(folder, { lexical: true }));
    expect(gate.wasReviewed('The Welding class takes 6 hours.')).toBe(true);
    expect(gate.wasReviewed('The duration of the Welding class is 6 hours.')).toBe(false);
  });
});
