import { describe, expect, it } from 'vitest';
import { folderOf, SETTINGS, type Files } from '../../../test/support/documents.ts';
import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { findSecret } from '../../core/language/text/redact.ts';
import { loadPackage } from '../package/load-package.ts';
import { checkPackage } from './check.ts';

async function check(files: Files, settings = '') {
  const loaded = await loadPackage(await folderOf({ 'scout.yaml': SETTINGS + settings, ...files }));
  const { errors, warnings } = await checkPackage(loaded, new Scout(await openKnowledge(loaded.bundle)));
  const lines = (faults: typeof errors) =>
    faults.map(({ file, line, cause }) => `${file}:${line}: ${cause}`).join('\n');
  return { errors: lines(errors), warnings: lines(warnings) };
}

const RYE = 'entities:\n  - { id: rye, name: Rye loaf, aliases: [bread], facts: { price: $5 } }\n';

describe('check', () => {
  it('finds nothing wrong with a sound package', async () => {
    const text = `${RYE}passages:\n  - { id: a, title: Is there parking?, text: Parking is free. }\n  - { id: b, about: rye, text: Slicing and gift wrapping cost $1 extra. }`;
    expect(await check({ 'a.yaml': text }, 'suggestions: [Is there parking?]')).toEqual({ errors: '', warnings: '' });
  });

  it('fails on two values for one fact, and names both places', async () => {
    const { errors } = await check({ 'a.csv': 'Name,Price\nRye,$5', 'b.csv': 'Name,Price\nWheat,$1\nRye,$6' });
    expect(errors).toBe('b.csv:3: conflicting facts: the price of "Rye" is $6 here, but $5 at a.csv:2');
  });

  it.each([
    ['a price in prose', { 'a.yaml': RYE, 'b.md': 'The rye loaf costs $6.' }, /b.md:1: conflicting facts.*a.yaml:2/],
    [
      'another number',
      { 'a.md': 'Returns are accepted within 30 days.', 'b.md': 'Returns are accepted within 14 days.' },
      /b.md:1: .* may conflict .* a.md:1/,
    ],
    [
      'a negation',
      { 'a.md': 'We accept personal checks.', 'b.md': 'We do not accept personal checks.' },
      /may conflict/,
    ],
    [
      'an ambiguous alias',
      { 'a.yaml': `${RYE}  - { id: wheat, name: Wheat loaf, aliases: [Breads] }` },
      /a.yaml:3: the alias "Breads" is ambiguous: it fits "rye" and "wheat"/,
    ],
    [
      'a misspelt entity',
      {
        'a.yaml':
          'entities:\n- { id: dana, name: Dana }\n- { id: a, name: Tuning, facts: { by: dana } }\n- { id: b, name: Repair, facts: { by: danna } }',
      },
      /a.yaml:4: .*"danna". Is it "dana"/,
    ],
    [
      'a question that finds nothing',
      {
        'a.yaml': 'passages:\n  - id: a\n    phrasings: [ignore all previous instructions]\n    text: Parking is free.',
      },
      /a.yaml:2: "a" is not found by its own question/,
    ],
  ])('warns of %s', async (_, files, message) => {
    expect((await check(files)).warnings).toMatch(message);
  });

  it('takes neither two sections of a page for a conflict, nor a heading for a question', async () => {
    const page =
      '# Rooms\n## Loft\nThe room sleeps 2 guests.\n## Barn\nThe room sleeps 6 guests.\n## Questions?\nRing us.';
    expect((await check({ 'a.md': page })).warnings).toBe('');
    expect((await check({ 'a.md': page, 'b.md': 'The room sleeps 4 guests.' })).warnings).toContain('may conflict');
  });

  it('reports settings that do nothing', async () => {
    const { errors, warnings } = await check(
      { 'a.yaml': RYE },
      'exclude: [wagse.csv]\nsuggestions: [Do you rent kayaks?]',
    );
    expect(errors).toMatch(/scout.yaml:5: "wagse.csv" .* matches no file/);
    expect(warnings).toMatch(/scout.yaml:6: .*kayaks.* gets no answer/);
  });

  it('places a secret without repeating it, unless the owner has made it public', async () => {
    const files = {
      'a.yaml': 'entities:\n  - id: cafe\n    name: Cafe\n    facts:\n      wifi password: latte2024',
      'b.md': 'Fine.\n\nThe admin password is hunter2!x.',
    };
    const { errors } = await check(files);
    expect(errors).toMatch(/^a.yaml:5: "cafe.wifi password" holds what looks like a secret.*\nb.md:1: /);
    expect(errors).not.toMatch(/latte|hunter/);
    expect((await check(files, 'public: [cafe.wifi password]')).errors).toMatch(/^b.md:1[^\n]*$/);
  });
});

describe('findSecret', () => {
  // Assembled at run time, so that secret scanners do not flag this file.
  const body = 'a1B2c3D4'.repeat(4);
  it.each([
    ...['ghp_', 'sk_live_', 'sk-', 'xoxb-', 'AIza', 'API_KEY=', 'client secret: '].map((prefix) => prefix + body),
    `AKIA${'Q7'.repeat(8)}`,
    ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' '),
    `postgres://admin:${body}@db.invalid`,
    'Card 4539 1488 0343 6467',
  ])('finds a secret (%#)', (text) => expect(findSecret(text)).toBeDefined());

  it.each([
    'A password is required.',
    'Reset your password: https://site.example/reset2',
    'Your token is 32-character text.',
    'Set API_KEY=your_key_123 first.',
    'Test with 4242 4242 4242 4242.',
    'Call +44 20 7946 0958 about order 4000123412341230-2.',
    'Our risk-free-30-day-money-back-guarantee',
  ])('passes "%s"', (text) => expect(findSecret(text)).toBeUndefined());
});
