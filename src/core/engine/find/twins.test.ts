import { expect, it } from 'vitest';
import { converse, openContent } from '../../../../test/support/packages.ts';

const section = (title: string, text: string, more = {}) => ({ id: title, title, text, ...more });
const branch = (town: string, price: string) => [
  section(`${town} › Directions`, `The ${town} pool is by the station.`, { url: `/${town}` }),
  section(`${town} › Lockers`, `A locker costs ${price}.`, { url: `/${town}` }),
];
const PASSAGES = [
  section('Firmware › 4.2.1', 'Mends the alarm.'),
  section('Firmware › 4.1.2', 'Mends the backlight.'),
  section('Switches › -q', 'Stays quiet.'),
  section('Switches › -Q', 'Queues the job.'),
  section('Tuning', '| Key | Value |\n|-|-|\n| cacheWarmupSeconds | 45 |\n| cache_size | 9 |'),
  section('Tides', '| Day | High |\n|-|-|\n| 2031-07-09 | 06:10 |\n| 2031-09-07 | 11:40 |'),
  section('Hire › With a licence', 'Take any boat.'),
  section('Hire › Without a licence', 'Take a rowing boat only.'),
  section('Mooring is here', 'A mooring costs $20 a week.', { date: '2019-05-01', url: '/2019/mooring' }),
  section('Rates', 'Berth or mooring: $35 a week.', { url: '/rates' }),
  section('The regatta', 'The regatta was won by Puffin.', { date: '2018-08-04', url: '/2018/regatta' }),
  ...branch('Alton', '$1'),
  ...branch('Brampton', '$4'),
];
const ENTITIES = [
  {
    id: 'a',
    name: 'Flyer',
    type: 'print',
    facts: { code: 'FL-100-A', 'price for 50': '$12', 'price for 500': '$60', folded: 'no' },
  },
  { id: 'b', name: 'Leaflet', type: 'print', facts: { code: 'FL-100-B', price: '$90', folded: 'yes' } },
];

it.each([
  [['what did v4.1.2 mend'], 'backlight', 'alarm'],
  [['what does -Q do'], 'Queues', 'quiet'],
  [['cache warmup value'], '45', 'cache_size'],
  [['high tide on September 7th'], '11:40', '06:10'],
  [['can I hire if I have no licence'], 'rowing', 'any boat'],
  [['what does a mooring cost'], '$35', '$20'],
  [['who won the regatta'], 'The regatta (Aug 4, 2018)', 'Rates'],
  [['directions to Brampton', 'and how much is a locker?'], '$4', '$1'],
  [['directions to Alton', 'and how much is a locker?'], '$1', '$4'],
  [['what does -Q do', 'regatta?'], 'Puffin', 'Queues'],
  [['what does fl100b cost'], '$90', '$12'],
  [['how much is a flyer for 500'], '$60', '$12'],
  [['how much is a flyer for 200'], '$60', '$90'],
  [['which prints are not folded'], 'Flyer', 'Leaflet'],
])('answers %j with "%s", and not "%s"', async (questions, right, wrong) => {
  const { text } = (await converse(await openContent(PASSAGES, ENTITIES), questions)).at(-1)!;
  expect(text).toContain(right);
  expect(text).not.toContain(wrong);
});

it.each(['what did 4.2.2 mend', 'high tide on July 7', 'what does -W do'])(
  'declines "%s", which it has no such thing for',
  async (question) => expect((await (await openContent(PASSAGES)).ask(question)).answer.stance).toBe('unknown'),
);
