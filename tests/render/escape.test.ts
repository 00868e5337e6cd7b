import { escapeXml, printable } from '../../src/render/escape';
import { SCRIPTS } from './pictures';

const codes = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

test.each(SCRIPTS)('%s is left alone', (text) => {
  expect(printable(text)).toBe(text);
  expect(escapeXml(text)).toBe(text);
});

describe('printable', () => {
  test('disarms an escape sequence and shows where it was', () => {
    expect(printable('a\x1b[2Jb\x9b0m')).toBe('a\ufffd[2Jb\ufffd0m');
  });

  test('keeps text on one line', () => {
    expect(printable('a\r\nb\tc\u2028d\u2029e\x85f')).toBe('a b c d e f');
  });

  test.each([
    ['C0 control', codes(0, 0x1f)],
    ['DEL or C1 control', codes(0x7f, 0x9f)],
    ['embedding or override', codes(0x202a, 0x202e)],
    ['isolate', codes(0x2066, 0x2069)],
  ])('lets no %s through', (_, range) => {
    expect(printable(String.fromCharCode(...range))).toMatch(/^[ \ufffd]+$/);
  });
});

describe('escapeXml', () => {
  test('escapes markup, quotes and existing entities', () => {
    expect(escapeXml(`<a b="c">'&amp;`)).toBe('&lt;a b=&quot;c&quot;&gt;&apos;&amp;amp;');
  });

  test('replaces exactly the characters that XML 1.0 forbids', () => {
    const replaced = codes(0, 0xffff).filter(
      (code) => code !== 0xfffd && escapeXml(String.fromCharCode(code)) === '\ufffd',
    );
    const controls = codes(0, 0x1f).filter((code) => ![9, 10, 13].includes(code));
    expect(replaced).toEqual([...controls, ...codes(0xd800, 0xdfff), 0xfffe, 0xffff]);
  });
});
