import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SETTINGS } from '../../../../test/support/documents.ts';
import { readSettings } from '../../../core/knowledge/compile.ts';
import { loadLanguage } from '../../../core/language/language.ts';
import { Checker } from './checker.ts';
import { checkDraft } from './draft.ts';
import { pageOf, readResults } from './results.ts';
import { planner, reader, triage } from './tasks.ts';

const { settings } = readSettings({ path: 'scout.yaml', text: `${SETTINGS}never: [cures cancer]` });
const checker = new Checker(settings, await loadLanguage('en'));
const ground = (text: string) => ({ text, result: { title: 'Notes', url: 'https://a.test/', text } });
const codes = async (text: string, source: string) =>
  (await checker.check(text, [ground(source)])).map(({ code }) => code);

describe('a fact', () => {
  const source =
    'The bridge opened in 1932 and has eight lanes. The tunnel is not open to cyclists. Its water cures cancer.';

  it.each([
    ['The bridge opened in 1932.', []],
    ['The tunnel is not open to cyclists.', []],
    ['The bridge opened in 1923.', ['number']],
    ['The tunnel is open to cyclists.', expect.arrayContaining([expect.any(String)])],
    ['The bridge has eight lanes and a museum.', ['unsupported']],
    ['Its water cures cancer.', ['forbidden']],
    ['', ['empty']],
  ])('%j gets %j', async (fact, expected) => expect(await codes(fact, source)).toEqual(expected));

  it('must be a whole sentence of a result in another language', async () => {
    const german =
      'Der Tunnel ist nicht für Radfahrer geöffnet. Die Brücke wurde im Jahr 1932 eröffnet und hat acht Spuren.';
    expect(await codes('Der Tunnel ist für Radfahrer geöffnet.', german)).toEqual(['language']);
    expect(await codes('Der Tunnel ist nicht für Radfahrer geöffnet.', german)).toEqual([]);
  });
});

describe('a draft', () => {
  const facts = ['The bridge opened in 1932.', 'The tunnel under the river is two miles long.'].map(ground);
  const [bridge, tunnel] = ['The bridge opened in 1932', 'The tunnel is two miles long'];

  it.each([
    [`${bridge} [1]. ${tunnel}. [2]`, [[1], [2]], undefined],
    [`${bridge} [1, 2]. ${tunnel} [2][1].`, [[1], [2]], undefined],
    [`${bridge} [2]. ${tunnel} [2].`, [], 'unsupported'],
    [`${bridge} [1]. ${tunnel}.`, [[1], [2]], undefined],
    [`${bridge}. The tunnel is three miles long.`, [[1]], 'number'],
    [`${bridge} [1]. ${tunnel} [3].`, [[1]], 'citation'],
    [`${bridge} [1]. ${bridge} [1].`, [[1]], 'length'],
  ])('%j keeps %j', async (reply, cites, code) => {
    const { sentences, reasons } = await checkDraft(reply, facts, checker);
    expect(sentences.map((sentence) => sentence.cites)).toEqual(cites);
    expect(reasons.map((reason) => reason.code)).toEqual(code ? expect.arrayContaining([code]) : []);
  });
});

describe('results', () => {
  it('are web pages, in plain text on one line, whatever a service sends', () => {
    const noise = fc.string({
      unit: fc.constantFrom('a', '[', '1', ']', '<|', '|>', '\n', '\u001b', '\u202e', ' '),
      maxLength: 30,
    });
    const url = fc.constantFrom('https://a.test/', 'javascript:alert(1)', 'https://me:pw@a.test/', '/x', 'https://');
    const entry = fc.oneof(fc.jsonValue(), fc.record({ url, title: noise, content: noise }));
    const property = fc.property(fc.array(entry, { size: 'medium' }), (entries) => {
      const results = readResults(entries);
      expect(results.length).toBeLessThanOrEqual(4);
      for (const { url, title, text } of results) {
        expect(url).toBe('https://a.test/');
        expect(`${title}/${text}`.replace('/', ' | ')).not.toMatch(/\[\d+\]|<\|a*\|>|[\p{Cc}\u202e]/u);
      }
    });
    fc.assert(property, { seed: 1 });
    expect(pageOf('http://www.a.test/x/?utm_source=b#top')).toBe(pageOf('https://a.test/x'));
    expect(pageOf('https://a.test/x?id=1')).not.toBe(pageOf('https://a.test/x?id=2'));
  });

  it('can be answered in a fence, and no reply makes a task throw', () => {
    const reply = '```json\n{"reason": "x", "relevant": false, "source_type": "news"}\n```';
    expect([triage.read(reply)?.label, triage.read(reply.replace('news', 'gossip'))]).toEqual([
      'false,news',
      undefined,
    ]);
    const property = fc.property(fc.oneof(fc.string(), fc.json()), (text) =>
      [planner, triage, reader].every((task) => task.read(text) === undefined),
    );
    fc.assert(property, { seed: 1 });
  });
});
