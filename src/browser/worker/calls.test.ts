import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, type Remote } from './calls.ts';

function remote<T extends object>(local: T): { other: Remote<T>; port: MessagePort } {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  connect(port2, local);
  return { other: connect<T>(port1), port: port2 };
}

test('a method runs on its object, and a later call may end an earlier one', async () => {
  const { other } = remote({
    finish: (text: string): void => void text,
    wait() {
      return new Promise<string>((resolve) => (this.finish = resolve));
    },
  });
  expect(await Promise.all([other.wait(), other.finish('stopped')])).toEqual(['stopped', undefined]);
});

test('each function among the arguments is called on the side that passed it, and can be awaited', async () => {
  const { other } = remote({
    run: async (start: number, first: (n: number) => unknown, second: (n: unknown) => unknown) =>
      second(await first(start)),
  });
  const run = (factor: number) =>
    other.run(
      2,
      async (n) => n * factor,
      (n) => `got ${n}`,
    );
  expect(await Promise.all([run(3), run(5)])).toEqual(['got 6', 'got 10']);
});

test('a function is let go once its call has ended', async () => {
  let kept = (): unknown => undefined;
  const { other } = remote({ keep: (listener: () => unknown) => void (kept = listener) });
  const listener = vi.fn();
  await other.keep(listener);
  await kept();
  expect(listener).not.toHaveBeenCalled();
});

test('an error arrives with its name and message, from a method or from a function passed to it', async () => {
  const fail = () => Promise.reject(new DOMException('No room.', 'QuotaExceededError'));
  const { other } = remote({ fail, run: (work: () => unknown) => work(), refuse: () => Promise.reject('No.') });
  const error = { name: 'QuotaExceededError', message: 'No room.' };
  await expect(other.fail()).rejects.toMatchObject(error);
  await expect(other.run(fail)).rejects.toMatchObject(error);
  await expect(other.refuse()).rejects.toThrow('No.');
});

test('a value that cannot be cloned rejects the call, in either direction', async () => {
  const { other } = remote({ take: (value: unknown) => void value, give: () => Symbol() });
  await expect(other.take(Symbol())).rejects.toMatchObject({ name: 'DataCloneError' });
  await expect(other.give()).rejects.toMatchObject({ name: 'DataCloneError' });
});

test('other messages on the port are ignored', async () => {
  const { other, port } = remote({ ping: () => 'pong' });
  for (const message of [null, 'ready', { id: 99 }]) port.postMessage(message);
  expect(await other.ping()).toBe('pong');
});
