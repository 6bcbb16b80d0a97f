import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openExample } from '../../../../test/support/packages.ts';
import type { Source } from '../../knowledge/sources.ts';
import { splitSentences } from '../../language/sentences.ts';
import { stripFraming } from '../compose/framing.ts';
import { quote } from '../contract/contract.ts';
import { Verifier } from './verifier.ts';

const RESTATEMENTS = [
  (name: string, key: string, value: string) => `The ${key} of ${name} is ${value}.`,
  (name: string, key: string, value: string) => `For ${name}, the ${key} is ${value}.`,
  (name: string, key: string, value: string) => `${name} has a ${key} of ${value}.`,
];
const RUNS = { seed: 7, numRuns: 120 };

describe.each(['shop', 'portfolio', 'software', 'guesthouse'] as const)('drafts made from the %s', async (example) => {
  const { knowledge } = await openExample(example);
  const passes = (draft: string, ...sources: Source[]) => {
    const verifier = new Verifier({ question: '', evidence: sources.map((source) => quote(source)) }, knowledge);
    return verifier.checkStrictly(stripFraming(draft, knowledge.language)).length === 0;
  };
  const valueOf = ({ fact }: Source) => fact!.values.join(' and ');
  const facts = knowledge.sources.filter((source) => source.fact && !/^(yes|no)$/.test(valueOf(source)));
  const [fact, form] = [fc.constantFrom(...facts), fc.constantFrom(...RESTATEMENTS)];
  const passage = fc.constantFrom(...knowledge.sources.filter((source) => !source.fact));

  it('pass when they restate a fact', () =>
    fc.assert(
      fc.property(fact, fact, form, (own, beside, say) => {
        const draft = say(own.entity!.name, own.fact!.key, valueOf(own));
        expect(passes(draft, ...new Set([own, beside])), draft).toBe(true);
      }),
      RUNS,
    ));

  it('pass when they repeat a passage', () =>
    fc.assert(
      fc.property(passage, (own) => passes(own.text, own)),
      RUNS,
    ));

  it('fail when a value is given to another entity', () => {
    const pairs = facts.flatMap((own) =>
      facts
        .filter((other) => other.fact!.key === own.fact!.key && valueOf(other) !== valueOf(own))
        .map((other) => [own, other] as const),
    );
    return fc.assert(
      fc.property(fc.constantFrom(...pairs), form, ([own, other], say) => {
        fc.pre(!other.fact!.values.every((value) => own.fact!.values.includes(value)));
        const draft = say(own.entity!.name, own.fact!.key, valueOf(other));
        expect(passes(draft, own, other), draft).toBe(false);
      }),
      RUNS,
    );
  });

  it('fail when a number is changed', () => {
    const counted = knowledge.sources.filter((source) => /\d/.test(source.fact ? valueOf(source) : source.text));
    return fc.assert(
      fc.property(fc.constantFrom(...counted), form, fc.nat(), fc.integer({ min: 1, max: 9 }), (own, say, pick, by) => {
        const text = own.fact ? say(own.entity!.name, own.fact.key, valueOf(own)) : own.text;
        const numbers = [...text.matchAll(/\d+/g)];
        const { index, 0: digits } = numbers[pick % numbers.length]!;
        const draft = text.slice(0, index) + (Number(digits) + by) + text.slice(index + digits.length);
        expect(passes(draft, own), draft).toBe(false);
      }),
      RUNS,
    );
  });

  it('fail when a negation is put in or taken out', () => {
    const flip = (text: string) =>
      / not /.test(text) ? text.replace(' not ', ' ') : text.replace(/ (is|are|can) (?!no)/, ' $1 not ');
    const flipped = knowledge.sources.flatMap((own) =>
      (own.fact
        ? [RESTATEMENTS[0]!(own.entity!.name, own.fact.key, valueOf(own))]
        : splitSentences(own.text, knowledge.language)
      )
        .filter((text) => flip(text) !== text && !text.startsWith('No ') && (!own.fact || facts.includes(own)))
        .map((text) => [own, flip(text)] as const),
    );
    return fc.assert(
      fc.property(fc.constantFrom(...flipped), ([own, draft]) => {
        expect(passes(draft, own), draft).toBe(false);
      }),
      RUNS,
    );
  });
});
