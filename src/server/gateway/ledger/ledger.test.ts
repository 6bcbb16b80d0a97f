import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { folderOf } from '../../../../test/support/documents.ts';
import { memoryStore, openStore, readStore } from '../../node/sqlite.ts';
import { configSchema } from '../config.ts';
import { DAY, HOUR, MINUTE } from '../time.ts';
import { Ledger } from './ledger.ts';
import { UPGRADES } from './sql.ts';
import { costOf } from './usage.ts';

const { limits } = configSchema.parse({ format: 1 });
const USAGE_KEY = { account: 'a', model: 'm', purpose: 'answer' };
const used = (micros: number) => ({ micros, neurons: 0, input: 1, output: 1, failed: false, estimated: false });

function clocked() {
  const clock = { now: 20_000 * DAY };
  const store = memoryStore();
  return { clock, store, ledger: new Ledger(store, () => clock.now) };
}

describe('counters', () => {
  it('has the limits that the manual states', () => {
    expect(limits).toMatchObject({ visitorPer10Minutes: 8, visitorPerDay: 40, perHour: 300, neuronsPerDay: 10_000 });
  });

  it('admits a question exactly when every window has room, and says when there will be some', () => {
    const tight = { ...limits, visitorPer10Minutes: 2, visitorPerDay: 5, perHour: 4 };
    const step = fc.tuple(fc.constantFrom('a', 'b'), fc.constantFrom(0, MINUTE, 10 * MINUTE, HOUR, 7 * HOUR));
    const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
      const { clock, ledger, store } = clocked();
      const admitted: { who: string; at: number }[] = [];
      const hasRoom = (who: string, now: number) => {
        const within = (span: number) => admitted.filter(({ at }) => at > now - span);
        const own = (span: number) => within(span).filter((each) => each.who === who).length;
        return own(10 * MINUTE) < 2 && own(DAY) < 5 && within(HOUR).length < 4;
      };
      for (const [who, pause] of steps) {
        clock.now += pause;
        const denial = ledger.admit(who, tight);
        expect(!denial).toBe(hasRoom(who, clock.now));
        if (denial) expect([-1, 0].map((off) => hasRoom(who, clock.now + denial.ms + off))).toEqual([false, true]);
        else admitted.push({ who, at: clock.now });
      }
      expect(store.all('SELECT * FROM visits WHERE at <= ?', admitted.at(-1)!.at - DAY)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('money', () => {
  it('never passes the cap, in whatever order calls are reserved and settled', () => {
    const step = fc.tuple(fc.nat(300), fc.nat(100), fc.boolean());
    const property = fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
      const { ledger } = clocked();
      const capped = { ...limits, dollarsPerDay: 0.001 };
      const open: [string, number][] = [];
      const settle = ([id, micros]: [string, number]) => (
        ledger.settle(id, used(micros)),
        ledger.countShown(USAGE_KEY)
      );
      for (const [most, percent, settlesOne] of steps) {
        const hold = ledger.admit('v', capped) ?? ledger.reserve(USAGE_KEY, { micros: most, neurons: 0 }, capped);
        if (typeof hold === 'string') open.push([hold, Math.floor((most * percent) / 100)]);
        if (settlesOne) open.splice(0, 1).forEach(settle);
      }
      open.forEach(settle);
      const spent = ledger.usage(1).reduce((sum, { micros }) => sum + micros, 0);
      expect(spent + ledger.standing(capped).left.micros).toBe(1000);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('starts afresh at midnight, and charges in full a call that was never settled', () => {
    const { clock, ledger } = clocked();
    ledger.reserve(USAGE_KEY, { micros: 900_000, neurons: 5 }, limits);
    expect(ledger.reserve(USAGE_KEY, { micros: 900_000, neurons: 0 }, limits)).toEqual({ denied: 'quota', ms: DAY });
    clock.now += DAY;
    ledger.admit('v', limits);
    expect(ledger.usage(2).find(({ model }) => model === 'm')).toMatchObject({ neurons: 5, failed: 1, estimated: 1 });
    expect(ledger.reserve(USAGE_KEY, { micros: 900_000, neurons: 0 }, limits)).toBeTypeOf('string');
  });

  it('tries a paused account again when its pause is over', () => {
    const { clock, ledger } = clocked();
    const reserve = () => ledger.reserve(USAGE_KEY, { micros: 1, neurons: 0 }, limits);
    ledger.settle(reserve() as string, { ...used(1), pause: { denied: 'quota', ms: HOUR } });
    expect(reserve()).toMatchObject({ denied: 'quota', ms: HOUR });
    clock.now += HOUR;
    expect(reserve()).toBeTypeOf('string');
  });

  it('meters each row that it writes, and writes none for a refusal', () => {
    const { ledger } = clocked();
    const spent = () => 1e6 - ledger.standing(limits).left.micros;
    const before = spent();
    ledger.admit('v', limits);
    ledger.admit('v', { ...limits, perHour: 1 });
    expect(spent() - before).toBe(2);
  });

  it('rounds up, and by less than a micro-dollar', () => {
    const property = fc.property(fc.nat(1e6), fc.nat(1e4), fc.nat(2000), (input, output, cents) => {
      const price = { input: cents / 100, output: 0.1 };
      const entry = { type: 'openai', url: 'http://model.test', model: 'm', price };
      const [provider] = configSchema.parse({ format: 1, providers: [entry] }).providers;
      expect(costOf(provider!, { input, output }).micros).toBe(Math.ceil((input * cents + output * 10) / 100));
    });
    fc.assert(property, { seed: 1, examples: [[0, 30, 0]] });
  });
});

describe('the file', () => {
  it('refuses another format', () => {
    const { store } = clocked();
    store.run("UPDATE meta SET value = '99' WHERE key = 'format'");
    expect(() => new Ledger(store)).toThrow('format 99');
  });

  it('upgrades the first format, and keeps its key, its costs and its holds', () => {
    const store = memoryStore();
    for (const statement of ['CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT)', ...UPGRADES[0]!])
      store.run(statement);
    store.run("INSERT INTO meta VALUES ('format', '1'), ('secret', 'old')");
    store.run("INSERT INTO usage VALUES ('1970-01-01', 'a', 'm', 'answer', 1, 0, 0, 5, 5, 700000, 0, 1)");
    store.run("INSERT INTO holds VALUES ('h', 0, 'a', 'm', 'answer', 200000, 0)");
    const ledger = new Ledger(store, () => 0);
    expect(ledger.secret).toBe('old');
    expect(ledger.usage(1)).toContainEqual(expect.objectContaining({ model: 'm', shown: 1, fund: 'answers' }));
    expect([ledger.left(limits).micros, ledger.left(limits, 'public').micros]).toEqual([100_000 - 3, 3_000_000]);
  });

  it('can be read while a gateway has it, and not opened by a second', async () => {
    const file = join(await folderOf(), 'ledger.sqlite');
    const store = await openStore(file);
    new Ledger(store).countShown(USAGE_KEY);
    expect(await readStore(file, (sql) => new Ledger(sql).usage(1))).toContainEqual(
      expect.objectContaining({ shown: 1 }),
    );
    await expect(openStore(file)).rejects.toThrow('Another gateway is using');
    await store.close();
  });
});
