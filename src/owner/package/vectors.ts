import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { listSources } from '../../core/knowledge/sources.ts';
import { listUnits } from '../../core/knowledge/units.ts';
import { packVectors, quantise } from '../../core/knowledge/vectors.ts';
import { encoderTexts } from '../../core/knowledge/views.ts';
import { loadLanguage } from '../../core/language/language.ts';
import { unique } from '../../core/language/text/text.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { countdown } from '../files/progress.ts';
import { digest } from '../import/document/text.ts';
import { encodeTexts } from '../models/encode-texts.ts';

const keyOf = (text: string): string => digest(text, 24);

/**
 * Reads the embedding cache. Each line has a text's digest, its vector, and a full stop that marks the line complete.
 * An encoder's vectors are all as long, so a line of another length than most has been damaged, and is left out.
 */
async function readCache(file: string): Promise<Map<string, string>> {
  await mkdir(dirname(file), { recursive: true });
  const lines = (await readFile(file, { encoding: 'latin1', flag: 'a+' })).matchAll(/^(\w+) ([\w+/=]+)\.$/gm);
  const entries = [...lines].map(([, key = '', vector = '']) => [key, vector] as const);
  const counts = new Map<number, number>();
  for (const [, { length }] of entries) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [usual] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return new Map(entries.filter(([, { length }]) => length === usual));
}

/** Encodes only the texts that no earlier build has seen. */
async function encodeAll(encoderName: string, texts: string[]): Promise<Int8Array[]> {
  const file = cacheDir('vectors', `${encodeURIComponent(encoderName)}.v1`);
  const cache = await readCache(file);
  const missing = texts.filter((text) => !cache.has(keyOf(text)));
  const report = countdown('Encoding', missing.length);
  let done = 0;
  // Each batch is saved as it comes, so that a build that is stopped loses little.
  await encodeTexts(encoderName, missing, (batch, vectors) => {
    const lines = vectors.map((vector, at) => {
      const key = keyOf(batch[at] ?? '');
      const row = Buffer.from(quantise(vector).buffer).toString('base64');
      cache.set(key, row);
      return `\n${key} ${row}.`;
    });
    report((done += batch.length));
    return appendFile(file, lines.join(''));
  });
  return texts.map((text) => new Int8Array(Buffer.from(cache.get(keyOf(text)) ?? '', 'base64')));
}

/**
 * The contents of a package's vector files, each with a hash of what it encodes. None for a package with no encoder.
 * `runs` are the numbers of units in each file.
 */
export async function packageVectors(bundle: Bundle, runs = [Infinity]): Promise<{ hash: string; data: Uint8Array }[]> {
  const { encoder } = bundle.settings.models;
  if (!encoder) return [];
  const language = await loadLanguage(bundle.settings.language);
  const units = listUnits(listSources(bundle.entities, bundle.passages, language));
  const parts = runs.map((count) => units.splice(0, count).map((unit) => encoderTexts(unit, language)));
  const texts = unique(parts.flat(2));
  const rows = await encodeAll(encoder, texts);
  const byText = new Map(texts.map((text, at) => [text, rows[at] as Int8Array]));
  return parts.map((textsOfUnits) => {
    const own = unique(textsOfUnits.flat());
    const rowOf = new Map(own.map((text, row) => [text, row]));
    const rowsOfUnits = textsOfUnits.map((each) => each.map((text) => rowOf.get(text) ?? 0));
    const ownRows = own.flatMap((text) => byText.get(text) ?? []);
    return { hash: digest(JSON.stringify([encoder, textsOfUnits]), 16), data: packVectors(rowsOfUnits, ownRows) };
  });
}

/** All of a package's vectors as one file. */
export async function wholeVectors(bundle: Bundle): Promise<Uint8Array | undefined> {
  return (await packageVectors(bundle))[0]?.data;
}
