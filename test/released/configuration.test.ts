import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readConfig } from '../../src/owner/cli/gateway/read-config.ts';
import { CONFIG_FILE, readDeployConfig } from '../../src/owner/deploy/deploy.ts';
import { readInput } from '../../src/owner/files/files.ts';
import { readWorkerSite, RELEASED } from './testing.ts';

const PACKAGE = join(RELEASED, 'package');

it('reads the released gateway configuration as the release did, defaults included', async () => {
  const config = await readConfig(PACKAGE);
  expect(config).toMatchObject({
    origins: ['https://shop.test', 'http://127.0.0.1:*'],
    providers: [{ type: 'workers-ai' }, { model: 'openrouter/free' }, { key: 'HOUSE_API_KEY' }],
    judge: { threshold: 0.6 },
    limits: { perHour: 200, dollarsPerDay: 0.5 },
  });
  // The Worker's site holds what the release made of the same file.
  expect(config).toMatchObject((await readWorkerSite()).config);
});

it('reads the released deploy configuration', async () => {
  expect(readDeployConfig(await readInput(join(PACKAGE, CONFIG_FILE)))).toMatchObject({
    gates: ['correct=0.9'],
    wait: 30,
    staging: { publish: './publish staging', url: 'https://staging.example.com/scout/' },
    gateway: {
      publish: './publish gateway',
      rollback: './publish gateway --previous',
      url: 'https://gateway.example.com/',
    },
    site: { publish: './publish site', url: 'https://example.com/scout/' },
  });
});
