import { expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';

it.each([
  ['a.md', 'Tell {% chat_room "kiln" %}.'],
  ['a.md', 'Ring **{{< param phone >}}**'],
  ['a.md', '{% person "jo" %} signs it off.'],
  ['a.mdx', 'Tell <Room name="kiln" />.'],
])('drops a step of %s whose words are in a tag, and keeps the others’ numbers: %s', async (path, step) => {
  const [text] = await textsOf(path, `1. Switch off.\n1. ${step}\n1. Lock up.`);
  expect(text).toMatch(/^1\. Switch off\.\s+3[.)] Lock up\.$/);
});

it.each([
  ['Press {% icon "stop" %} twice.', 'Press twice.'],
  ['It is {% mark %}very{% endmark %} hot.', 'It is very hot.'],
  ['It is hot. {% include map.html %}', 'It is hot.'],
  ['{{< notice >}}\n\nit is hot.', 'it is hot.'],
])('keeps the sentence in %j', async (written, text) => {
  expect(await textsOf('a.md', written)).toEqual([text]);
});

it('makes a section of each item of a theme’s accordion', async () => {
  const item = (title: string) =>
    `{{< accordion-item id="a" title="${title}" >}}\nAsk **us**.\n{{< /accordion-item >}}\n`;
  expect((await importOf({ 'a.md': item('Clay') + item('Glaze') })).passages).toMatchObject([
    { title: 'Clay', text: 'Ask us.' },
    { title: 'Glaze', text: 'Ask us.' },
  ]);
});
