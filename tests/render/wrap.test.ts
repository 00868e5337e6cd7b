import { estimateWidth, wrap } from '../../src/render/wrap';
import { SCRIPTS } from './pictures';

test('lines break at spaces', () => {
  expect(wrap('one two  three four', 5)).toEqual(['one two', 'three four']);
});

test('blank text has no lines', () => {
  expect(wrap('  ', 5)).toEqual([]);
});

test.each(SCRIPTS)('a long word of %s is split to fit, with nothing lost', (text) => {
  const lines = wrap(text.repeat(30), 10);
  expect(lines.join('')).toBe(text.repeat(30));
  expect(Math.max(...lines.map(estimateWidth))).toBeLessThanOrEqual(10);
});

test('a joined emoji is never split', () => {
  const family = '👩\u200d👩\u200d👧';
  expect(wrap(family.repeat(2), 1)).toEqual([family, family]);
});
