import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { folderOf } from '../../../../test/support/documents.ts';
import { BAKERY, fake } from '../../../../test/support/gateway/harness.ts';
import { decides, json } from '../../../../test/support/gateway/provider.ts';
import { checkProviders } from './serve-gateway.ts';

it('calls each service, and says what is wrong with those that fail', async () => {
  const working = await fake(['Hello.']);
  const strict = await fake([json(400, { error: { message: 'Unknown: reasoning_effort' } })], { model: 'strict' });
  const refusing = await fake([json(401, { error: { message: 'Invalid API Key' } })], { model: 'locked' });
  const keyless = await fake(['Hello.'], { model: 'keyless', key: 'SCOUT_TEST_UNSET' });
  const [judge, gate] = [await fake([decides(0.9)]), await fake(['Hello.'])];
  const search = { type: 'searxng', url: ((await fake([json(200, { results: [{}] })])).entry as { url: string }).url };
  const config = {
    format: 1,
    providers: [working.entry, strict.entry, refusing.entry, keyless.entry],
    ...{ judge: { provider: judge.entry }, gate: { provider: gate.entry }, research: { search } },
  };
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  onTestFinished(() => void (process.exitCode = undefined));
  await checkProviders(BAKERY, { config: join(await folderOf({ 'g.yaml': stringify(config) }), 'g.yaml') });
  expect(log.mock.calls.flat()).toEqual([
    expect.stringMatching(/^ok .*small answered/),
    expect.stringMatching(/^FAILED provider strict.*"fields".*reasoning_effort$/),
    expect.stringMatching(/^FAILED provider locked.*wants a key.*It said: Invalid API Key$/),
    expect.stringMatching(/^FAILED provider keyless.*set SCOUT_TEST_UNSET/),
    expect.stringMatching(/^ok +judge/),
    expect.stringMatching(/^FAILED gate.*not a decision model/),
    expect.stringMatching(/^ok +search.*1 results/),
  ]);
  expect([process.exitCode, refusing.seen.length, keyless.seen.length]).toEqual([1, 1, 0]);
});
