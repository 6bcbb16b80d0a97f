import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { fake, startTestGateway, TRUTH } from '../../../test/support/gateway/harness.ts';
import { ORIGIN } from '../../../test/support/gateway/visitor.ts';

it('answers the next request of a keep-alive client whose body was too large', async () => {
  const { url } = await startTestGateway([await fake([TRUTH])]);
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const post = (route: string, body = '') =>
    new Promise((resolve, reject) => {
      const sent = request(`${url}/v1/${route}`, { agent, method: 'POST', headers: { Origin: ORIGIN } });
      sent.on('response', (response) => response.resume().on('end', () => resolve(response.statusCode)));
      sent.on('error', reject).end(body);
    });
  for (const ms of [0, 100]) {
    expect(await post('answer', 'x'.repeat(200_000))).toBe(413);
    await sleep(ms);
    expect(await post('token')).toBe(200);
  }
});
