import { expect, test } from './fixtures.ts';

const QUESTION = 'Do you deliver?';
const TRUTH = 'Yes, we deliver within 5 miles of the bakery.';

test('the token’s wait passes unseen, outside the local deadline, and a gateway that goes down leaves the quote', async ({
  page,
  workshop,
  assistant,
}) => {
  await workshop.configure({ deadline: 0.1 });
  const { endpoint, stop } = await workshop.gateway({ text: TRUTH }, { token: { wait: 4 } });
  const statuses: number[] = [];
  page.context().on('response', (response) => response.url().startsWith(endpoint) && statuses.push(response.status()));
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'generated', runtime: 'hosted', text: TRUTH });
  // The status, the token and the answer.
  expect(statuses).toEqual([200, 200, 200]);

  stop();
  expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'quoted', sources: [{ id: 'delivery' }] });
});

test('a follow-up is worded only for a page of the gateway’s own build, and a spent quota has its own message', async ({
  page,
  workshop,
  assistant,
}) => {
  const script = { text: 'We do not make wedding cakes.' };
  await workshop.site();
  const askThroughNewGateway = async () => {
    const { endpoint, stop } = await workshop.gateway(script);
    await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
    await assistant.reset();
    await assistant.ask('Do you sell gift cards?');
    await assistant.prepare();
    const answer = await assistant.ask('And wedding cakes?');
    stop();
    return answer;
  };
  expect(await askThroughNewGateway()).toMatchObject({ kind: 'generated', text: script.text });
  await workshop.addPassages({ id: 'new', text: 'We mill on site.' });
  expect(await askThroughNewGateway()).toMatchObject({ kind: 'quoted' });

  const spent = await workshop.gateway(script, { limits: { dollarsPerDay: 0 } });
  await page.goto(await workshop.embed(`open endpoint="${spent.endpoint}"`));
  await assistant.prepare();
  expect(await assistant.ask(QUESTION)).toMatchObject({ kind: 'quoted', trace: { ended: 'quota' } });
  await expect(assistant.answers.last()).toContainText(/within 5 miles.*allowance is used up/s);
  expect(spent.calls.bodies).toEqual([]);
});

test('in whole-site mode, an answer in another language is labelled as translated', async ({
  page,
  workshop,
  assistant,
}) => {
  const { endpoint } = await workshop.gateway(
    { text: 'Language: es\nEntregamos hasta 5 millas [5].' },
    { wholeSite: true },
  );
  await page.goto(await workshop.embed(`open endpoint="${endpoint}"`));
  await assistant.prepare();
  expect(await assistant.ask('¿Hacen entregas a domicilio?')).toMatchObject({
    text: 'Entregamos hasta 5 millas.',
    kind: 'translated',
    runtime: 'hosted',
    sources: [{ id: 'delivery' }],
  });
  await expect(assistant.answers).toContainText('only names and numbers were checked');
  await assistant.audit('translated');
});
