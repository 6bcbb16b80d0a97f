import { expect, test } from 'vitest';
import { safeUrl } from './links.ts';

const base = 'https://shop.example/help/';

test.each([
  ['/hours', 'https://shop.example/hours'],
  ['http://other.example/', 'http://other.example/'],
  ['mailto:desk@shop.example', 'mailto:desk@shop.example'],
  ['tel:+15550100', 'tel:+15550100'],
])('keeps %s', (url, expected) => {
  expect(safeUrl(url, base)).toBe(expected);
});

test.each(['javascript:void(0)', ' JaVa\tScript:void(0)', 'data:text/html,hi', 'file:///a', 'http://', ''])(
  'makes no link of %j',
  (url) => {
    expect(safeUrl(url, base)).toBeUndefined();
  },
);
