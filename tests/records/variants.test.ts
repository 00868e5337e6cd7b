/** Files as people save them give the same games as clean ones. */
import fc from 'fast-check';
import { GAME, read, sample, TEXTS } from './reading';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const crlf = (text) => text.replaceAll('\n', '\r\n');

const VARIANTS = {
  CRLF: crlf,
  CR: (text) => text.replaceAll('\n', '\r'),
  'a BOM': (text) => `\ufeff${text}`,
  'UTF-16': (text) => utf16(`\ufeff${crlf(text)}`),
  'UTF-16, big-endian': (text) => utf16(`\ufeff${text}`).swap16(),
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  'spaces around lines': (text) => text.replaceAll('\n', ' \t\n  '),
  'no last line end': (text) => text.trimEnd(),
  'a title': (text) => `Piskvorky 2025 <club> (round 3): Ann v. Bo, 2025-03-01\n\n${text}`,
  'text after': (text) => `${text}\nSaved on 1 March (page 1 of 2).\n17\n`,
};

describe.each(Object.entries(TEXTS))('%s', (source, text) => {
  const clean = read(text);

  test('is detected and read', () => {
    expect(clean).toMatchObject([{ source, moves: GAME, winner: 'black' }]);
  });

  test.each(Object.entries(VARIANTS))('with %s', (_, vary) => {
    expect(read(vary(text))).toEqual(clean);
  });

  test('in UTF-16 without a BOM', () => {
    // The detector tells that by the zero bytes of ASCII, which Chinese names blur in a short file.
    const hints = source === 'sgf' ? { encoding: 'utf-16le' } : {};
    expect(read(utf16(text), hints)).toEqual(clean);
  });

  if (source !== 'json') {
    test.each(['toUpperCase', 'toLowerCase'])('after %s', (change) => {
      const [{ rules, opening, moves, blackSeat, warnings }] = clean;
      expect(read(text[change]())).toMatchObject([{ rules, opening, moves, blackSeat, warnings }]);
    });
  }
});

test.each([
  ['GBK', '', 'badab7bd', '黑方'],
  ['GBK whose last byte is "]"', '', 'badab7bd815d', '黑方乚'],
  ['Western', '', '4dfc6c6c6572208a', 'Müller Š'],
  ['Western with a double vowel', '', '4ae4e4676572', 'Jääger'],
  ['Russian', '', 'cfe5f2f0eee2', 'Петров'],
  ['declared Shift JIS', 'CA[Shift_JIS]', '92869148', '中践'],
  ['UTF-8 that claims to be GBK', 'CA[gb2312]', 'e9bb91', '黑'],
])('a name in %s', (_, declaration, hex, black) => {
  const parts = [`(;${declaration}PB[`, Buffer.from(hex, 'hex'), ']SZ[9];B[aa])'];
  expect(read(Buffer.concat(parts.map((part) => Buffer.from(part))))).toMatchObject([
    { black, moves: 'a9' },
  ]);
});

test('UTF-8 with a damaged byte loses only that byte, if it is named', () => {
  const file = Buffer.concat([
    Buffer.from('(;PB[黑方棋手'),
    Buffer.of(0xff),
    Buffer.from('];B[aa])'),
  ]);
  expect(read(file, { encoding: 'utf-8' })).toMatchObject([{ black: '黑方棋手\ufffd' }]);
});

test('UTF-8 is found far into a file', () => {
  expect(read(`(;C[${'x'.repeat(400_000)}])(;PB[黑方棋手])`)[1].black).toBe('黑方棋手');
});

test('GBK far into a file is read if it is named', () => {
  const file = Buffer.concat([
    Buffer.from(`(;C[${'x'.repeat(100_000)}])`),
    sample('gbk-declared-utf8.sgf'),
  ]);
  expect(read(file, { encoding: 'gbk' })[1].black).toBe('黑方棋手');
});

const FILES = [
  ...Object.values(TEXTS).flatMap((text) => [Buffer.from(crlf(text)), VARIANTS['UTF-16'](text)]),
  sample('gbk.sgf'),
  sample('c5.txt'),
];

test('any chunking of the bytes gives the same games', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...FILES),
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }),
      (file, sizes) => {
        const chunks = [];
        for (let start = 0; start < file.length; start += chunks.at(-1).length)
          chunks.push(file.subarray(start, start + sizes[chunks.length % sizes.length]));
        expect(read(chunks)).toEqual(read(file));
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

test.each(Object.entries(TEXTS))('%s may lie across two blocks of the decoder', (_, text) => {
  const [file, clean] = [Buffer.from(crlf(text)), read(text)];
  for (let inFirst = 1; inFirst < file.length; inFirst += 7)
    expect(read([Buffer.alloc(16 * 1024 - inFirst, ' '), file])).toEqual(clean);
});
