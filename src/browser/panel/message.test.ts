import fc from 'fast-check';
import { expect, it } from 'vitest';
import words from '../../core/language/locales/en/handover.ts';
import { draftOf, mailtoLink } from './message.ts';

it('keeps the latest of a long conversation, and the last question whole', () => {
  const turns = Array.from({ length: 40 }, (_, at) => ({
    question: `Question ${at}?`,
    answer: { text: 'word '.repeat(90) },
  }));
  const draft = draftOf([...turns, { question: 'Why {answer}?' }], words);
  expect(draft).toMatch(/Question 39\?[^]*Why \{answer\}\?/);
  expect(mailtoLink('a@b.example', words.messageSubject, draft).length).toBeLessThan(2000);
});

it('puts any text in the body of an email, and in no other field', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a &?=#%+\né😀') }), (body) => {
      const fields = Object.fromEntries(new URL(mailtoLink('a@b.example', 'Hi', body)).searchParams);
      expect(fields).toEqual({ subject: 'Hi', body: body.replaceAll('\n', '\r\n') });
    }),
    { seed: 3 },
  ));
