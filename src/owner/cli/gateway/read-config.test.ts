import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../../../../test/support/documents.ts';
import { readConfig } from './read-config.ts';

const read = async (yaml: string) => readConfig(await folderOf({ '.gateway.yaml': `format: 1\n${yaml}` }));

it('needs no file, and has the judge, the gate and whole-site mode off', async () => {
  const options = { origin: ['https://Shop.test/help/'], server: 'http://model.test/v1/', model: 'small' };
  const config = await readConfig(await folderOf(), options);
  expect(config).toMatchObject({ origins: ['https://shop.test'], providers: [{ url: 'http://model.test/v1' }] });
  expect([config.judge, config.gate, config.wholeSite]).toEqual([undefined, undefined, false]);
});

it('reads numbers and flags, and keeps the providers’ order', async () => {
  const providers = 'providers: [{ type: openrouter }, { type: workers-ai, model: g, neurons: { input: 15 } }]';
  expect(await read(`${providers}\nwholeSite: true\nlimits: { dollarsPerDay: 0.25 }`)).toMatchObject({
    providers: [{ model: 'openrouter/free' }, { neurons: { input: 15 } }],
    wholeSite: true,
    limits: { dollarsPerDay: 0.25, perHour: 300 },
  });
});

it.each([
  ['limits:\n  perDay: 3', ':3: unknown key "perDay"'],
  ['deadline: soon', ':2: "deadline" must be a number'],
  ['origins: ["*"]', 'must be like https://example.com'],
  ['providers: [{ type: other }]', 'must be workers-ai, openrouter or openai'],
  ['providers: [{ type: workers-ai, model: g }]', '"neurons"'],
  ['providers: [{ type: openrouter, key: sk-or-1 }]', 'not the key itself'],
])('names the fault in %j', async (yaml, message) => {
  await expect(read(yaml)).rejects.toThrow(message);
});

it('names the option that is wrong', async () => {
  const folder = await folderOf({ 'gateway.yaml': 'format: 1', 'scout.yaml': 'format: 1' });
  await expect(readConfig(folder, { config: join(folder, 'gateway.yaml') })).rejects.toThrow('would be published');
  await expect(readConfig(folder, { origin: ['shop.test'] })).rejects.toThrow('--origin must be like');
  await expect(readConfig(folder, { server: 'localhost:11434', model: 'm' })).rejects.toThrow(
    '--server must be an http',
  );
  await expect(readConfig(folder, { server: 'http://model.test' })).rejects.toThrow('needs --model');
});
