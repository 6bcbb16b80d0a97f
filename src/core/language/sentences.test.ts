import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLanguage } from './language.ts';
import { sentenceEnds, splitSentences } from './sentences.ts';

const en = await loadLanguage('en');

describe('splitSentences', () => {
  it.each([
    ['en', ['it fits.', 'it is red.']],
    ['en', ['Ask Dr. Lee or J. Doe.', 'It costs $1.50!', 'Really?']],
    ['en', ['We close at 6 p.m. on Fridays.']],
    ['en', ['We close at 6 p.m.', 'We use Node.js daily.']],
    ['en', ['She said "stop."', 'We have 12.', 'Ask us.']],
    ['es', ['¿Está el Sr. Gil?', '¡Sí!']],
    ['de', ['Am 3. Mai ist z.B. ab ca. 9 Uhr offen.', 'Das gilt seit 2020.', 'Er sagte „Ja.“', 'Gut.']],
    ['fr', ['Il a dit « oui ! »', 'Vraiment ?', 'Mme Roy aussi.']],
    ['zh', ['我们接受现金。', '可以吗？']],
  ])('parts %s: %j', async (tag, sentences) => {
    expect(splitSentences(sentences.join(' '), await loadLanguage(tag))).toEqual(sentences);
  });

  it('loses nothing but white space', () => {
    const text = fc
      .array(fc.constantFrom('Dr', 'p.m', 'go', 'A', '3', '.', '?', '。', '"', '»', ' ', '\n'))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (each) => {
        expect(splitSentences(each, en).join('').replace(/\s/g, '')).toBe(each.replace(/\s/g, ''));
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe('sentenceEnds', () => {
  it('waits for what follows a full stop, since a stream may go on with digits', () => {
    expect(sentenceEnds('It costs $1.', en)).toEqual([]);
    expect(sentenceEnds('It costs $1. It', en)).toEqual([12]);
  });
});
