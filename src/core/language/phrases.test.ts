import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { outside, Phrases } from './phrases.ts';

const wordsOf = (norms: string[]): { norm: string }[] => norms.map((norm) => ({ norm }));

describe('Phrases', () => {
  it.each([
    ['how much|many', 'so how many are there', ['how many']],
    ['by any? chance', 'by chance or by any chance', ['by chance', 'by any chance']],
    ['where * based', 'where is the firm based', ['where is the firm based']],
    ['where * based', 'where is the whole firm based', []],
    ['^ and', 'and this and that', ['and']],
    ['right $', 'right now', []],
    ['art', 'start artist', []],
    ['Cuánto', 'cuanto', ['cuanto']],
    ['ne + que', 'ne que ne vend que', ['ne vend que']],
    ['-ez vous', 'chez vous livrez vous', ['livrez vous']],
    ['ne + > que', 'que ne vend que', ['que']],
  ])('finds "%s" in "%s"', (phrase, text, expected) => {
    const norms = text.split(' ');
    const spans = new Phrases([phrase]).find(wordsOf(norms));
    expect(spans.map(({ from, to }) => norms.slice(from, to).join(' '))).toEqual(expected);
  });

  it('puts the earliest first, and of those the longest', () => {
    expect(new Phrases(['b', 'a', 'a b']).find(wordsOf(['a', 'b']))).toEqual([
      { from: 0, to: 2 },
      { from: 0, to: 1 },
      { from: 1, to: 2 },
    ]);
  });

  it('finds a plain phrase where a search word by word finds it', () => {
    const word = fc.constantFrom('a', 'aa', 'ab', 'b');
    fc.assert(
      fc.property(fc.array(word, { minLength: 1, maxLength: 3 }), fc.array(word), (phrase, text) => {
        const from = text.findIndex((_, at) => phrase.every((each, step) => text[at + step] === each));
        const [first] = new Phrases([phrase.join(' ')]).find(wordsOf(text));
        expect(first).toEqual(from < 0 ? undefined : { from, to: from + phrase.length });
      }),
      { seed: 8, numRuns: 300 },
    );
  });
});

describe('outside', () => {
  it('leaves out the words of spans that overlap', () => {
    expect(
      outside(
        [...'abcde'],
        [
          { from: 1, to: 3 },
          { from: 2, to: 4 },
        ],
      ),
    ).toEqual(['a', 'e']);
  });
});
