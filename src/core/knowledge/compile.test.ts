import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { checkBundle } from './bundle.ts';
import { compile } from './compile.ts';
import { PackageError } from './package-error.ts';

const SETTINGS = 'format: 1\nname: Test\nlanguage: en\n';
const build = (text: string, settings = SETTINGS, path = 'a.yaml') =>
  compile({ path: 'scout.yaml', text: settings }, [{ path, text }]);

describe('settings', () => {
  it('fills in the defaults, and keeps what only the build needs out of the bundle', async () => {
    const { settings } = await build(
      '',
      `${SETTINGS}exclude: wages.csv\npublic: wifi\ncontact: Call us\npersona: { voice: I }`,
    );
    expect(settings).toMatchObject({
      deadline: 15,
      contact: { text: 'Call us' },
      persona: { voice: 'i' },
      models: { encoder: expect.any(String) },
    });
    expect(JSON.stringify(settings)).not.toMatch(/wages|wifi|format/);
  });

  it.each(['format: 1\nname: A\nlanguage: es', `${SETTINGS}models: { encoder: none }`])(
    'has no encoder (%#)',
    async (settings) => {
      expect((await build('', settings)).settings.models.encoder).toBeUndefined();
    },
  );

  it.each([
    ['format: 2\nname: A\nlanguage: en', 'scout.yaml:1: "format" is 2, and this version of Scout reads format 1'],
    ['format: 1\nlanguage: en', 'scout.yaml:1: "name" is missing'],
    ['format: 1\nname: A\nlanguage: English', 'scout.yaml:3: "language" must be a language code'],
    [`${SETTINGS}colour: red`, 'scout.yaml:4: unknown key "colour"'],
    [`${SETTINGS}deadline: soon`, 'scout.yaml:4: "deadline" must be a number of seconds'],
    [`${SETTINGS}tools:\n  - search\n  - email`, 'scout.yaml:6: "tools" expected one of'],
    [`${SETTINGS}persona:\n  subject: nobody`, 'scout.yaml:5: no entity has the id "nobody"'],
  ])('names the line and the cause of a fault (%#)', async (settings, message) => {
    await expect(build('', settings)).rejects.toThrow(message);
  });
});

describe('content', () => {
  it('keeps values as they were written, and leaves blanks out', async () => {
    const { entities, passages } = await build(
      'entities:\n  - id: 007\n    name: A\n    url:\n    facts: { price: 1.50, open: no, size: }\npassages:\n',
    );
    expect(entities).toEqual([{ id: '007', name: 'A', facts: { price: ['1.50'], open: ['no'] } }]);
    expect(passages).toEqual([]);
  });

  it.each([
    ['passages:\n  - id: a\n    txt: A', /a.yaml:2: "text" is missing\na.yaml:3: unknown key "txt"/],
    ['passages:\n  - id: a\n    text: [A]', 'a.yaml:3: "text" must be text'],
    [
      'passages:\n  - id: a\n    text: "Open\n  - id: b\n    text: Shut\n',
      'a.yaml:3: cannot be read: a quotation mark is not closed',
    ],
    [
      "passages:\n  - id: a\n    text: 'Open\n      late\n  - id: b\n    text: 'Shut'",
      'a.yaml:3: cannot be read: a quotation mark',
    ],
    ['passages:\n  - id: a\n    text: Note: this', 'a.yaml:3: cannot be read'],
    ['passages:\n  - { id: a, text: A }\n  - { id: a, text: B }', 'a.yaml:3: the id "a" is already used at a.yaml:2'],
    ['passages:\n  - id: a\n    text: A\n    about: b', 'a.yaml:4: no entity has the id "b"'],
    [
      'entities: [{ id: a, name: A, facts: { x: 1 } }]\npassages: [{ id: a.x, text: A }]',
      'a.yaml:2: the id "a.x" is already used',
    ],
    [
      'entities:\n  - id: a\n    name: A\n    complete: sizes',
      'a.yaml:4: "complete" names "sizes", which is not a fact',
    ],
    ['entities:\n  - id: a\n    name: A\n    strength: hobby', 'a.yaml:4: the strength "hobby" is not among'],
    [`passages: ${'['.repeat(50_000)}`, 'a.yaml:1: nests more than 100 levels deep'],
    [
      `a: &a [x,x,x,x,x,x,x,x,x]\nb: &b [${'*a,'.repeat(20)}]\nc: [${'*b,'.repeat(20)}]`,
      'cannot be read: Excessive alias count',
    ],
  ])('names the line and the cause of a fault (%#)', async (text, message) => {
    await expect(build(text, `${SETTINGS}strengths: [job]`)).rejects.toThrow(message);
  });

  it('names the line of a fault in JSON', async () => {
    await expect(build('{\n"passages": [\n{"id": "a" "text": "A"}]}', SETTINGS, 'a.json')).rejects.toThrow(
      'a.json:3: cannot be read',
    );
  });

  it('shows the first faults, and counts the rest', async () => {
    await expect(build(`passages:\n${'  - id: a\n'.repeat(25)}`)).rejects.toThrow(/…and 5 more$/);
  });

  it('compiles YAML and JSON of the same content alike', async () => {
    const texts = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(texts, async (written) => {
        const content = { passages: written.map((text, at) => ({ id: `p${at}`, text })) };
        expect(await build(stringify(content))).toEqual(await build(JSON.stringify(content), SETTINGS, 'a.json'));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('either compiles any text or says where it fails', async () => {
    const marks = fc.constantFrom(
      'entities:',
      'passages:',
      '\n',
      '  ',
      '- ',
      'id: a',
      'facts:',
      '[',
      '{',
      '}',
      '*a',
      '&a ',
      '"',
      '\t',
      '---',
      '<<: ',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(marks, { maxLength: 14 }), async (parts) => {
        const result: unknown = await build(parts.join('')).catch((error: unknown) => error);
        if (result instanceof PackageError) expect(result.faults[0]?.line).toBeGreaterThan(0);
        else expect(result).toMatchObject({ format: 2 });
      }),
      { seed: 2, numRuns: 200 },
    );
  });
});

describe('a bundle', () => {
  it('is refused if it is of another format, or no bundle at all', () => {
    expect(() => checkBundle({ format: 3 })).toThrow('has format 3');
    expect(() => checkBundle(null)).toThrow('not a Scout bundle');
  });
});
