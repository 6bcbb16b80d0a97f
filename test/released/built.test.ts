import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sirv from 'sirv';
import { describe, expect, it } from 'vitest';
import { fetchBundle, fetchFile, fetchManifest } from '../../src/browser/worker/site-files.ts';
import { unmet } from '../../src/core/cases/expectations.ts';
import { CASES_FORMAT, type CaseFile } from '../../src/core/cases/public-cases.ts';
import type { Conversation } from '../../src/core/cases/schema.ts';
import { openKnowledge, Scout } from '../../src/core/engine/index.ts';
import { Vectors } from '../../src/core/knowledge/vectors.ts';
import { encoderTexts } from '../../src/core/knowledge/views.ts';
import { CASES_FILE } from '../../src/core/site/qualification-files.ts';
import { readCases, runCases } from '../../src/owner/eval/owner-cases.ts';
import { serve } from '../support/documents.ts';
import { APPROVED, BUILD, citedBy, readJson, RELEASED } from './testing.ts';

/** Opens the folder as the element's worker does. */
async function openBuilt() {
  const site = `${await serve(sirv(join(RELEASED, 'built'), { dev: true }))}/`;
  const manifest = await fetchManifest(site);
  const [files] = manifest.packages;
  const scout = new Scout(await openKnowledge(await fetchBundle(site, files.bundle)));
  const vectors = new Uint8Array(await (await fetchFile(site, files.vectors!.file)).arrayBuffer());
  return { site, manifest, scout, vectors };
}

/** What each turn fell short of. */
async function faultsIn(cases: Conversation[], scout: Scout): Promise<string[][]> {
  const faults: string[][] = [];
  for await (const row of runCases(cases, scout)) faults.push(unmet(row).map((fault) => `${row.question}: ${fault}`));
  return faults;
}

describe('the released built folder', () => {
  it('names its files, and has every source', async () => {
    const { manifest, scout, vectors } = await openBuilt();
    expect(manifest).toMatchObject({
      packages: [{ name: 'Fernhill Workshop', language: 'en', vectors: { bytes: vectors.length } }],
      models: [],
    });
    expect(manifest.packages[0].bundle).toContain(BUILD);
    expect(scout.knowledge.entities).toHaveLength(5);
    expect(scout.knowledge.sources).toHaveLength(34);
  });

  it('answers the owner’s cases', async () => {
    const { scout } = await openBuilt();
    const path = join(RELEASED, 'package/cases.yaml');
    const faults = await faultsIn(readCases({ path, text: await readFile(path, 'utf8') }, scout.knowledge), scout);
    expect(faults.flat()).toEqual([]);
    expect(faults).toHaveLength(14);
  });

  it.each(APPROVED)('serves the approved wording for "%s"', async (question, source, wording) => {
    const { answer } = await (await openBuilt()).scout.ask(question);
    expect(answer.text).toContain(wording);
    expect(citedBy(answer)).toContain(source);
  });

  it('has vectors that line up with its sources, and find one by meaning', async () => {
    const { scout, vectors } = await openBuilt();
    const { units, language } = scout.knowledge;
    const { question, vector } = await readJson<{ question: string; vector: number[] }>('question-vector.json');
    const query = Float32Array.from(vector);
    const opened = new Vectors(vectors, units.length);
    const cosines = units.map((_, number) => opened.cosines(number, query));
    expect(cosines.map((each) => each.length)).toEqual(units.map((unit) => encoderTexts(unit, language).length));
    const best = cosines.map((each) => Math.max(...each));
    expect(units[best.indexOf(Math.max(...best))]?.source.id).toBe('home/storage-3357');

    scout.useEncoder({ name: 'recorded', encode: (texts) => Promise.resolve(texts.map(() => query)) }, vectors);
    expect((await scout.ask(question)).answer.text).toContain('blue shelves for 21 days');
  });

  it('has a qualification’s cases that still pass', async () => {
    const { site, scout } = await openBuilt();
    const { format, conversations } = (await (await fetchFile(site, CASES_FILE)).json()) as CaseFile;
    // The page refuses any other.
    expect(format).toBe(CASES_FORMAT);
    const faults = await faultsIn(conversations, scout);
    expect(faults.flat()).toEqual([]);
    expect(faults).toHaveLength(11);
  });
});
