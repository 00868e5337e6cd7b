import fc from 'fast-check';
import { Refusal } from '../../src/errors/refusal';
import { sgf } from '../../src/records/codecs/sgf';
import { writeRecord } from '../../src/records/write';
import { failure, judged, read } from './reading';

Error.stackTraceLimit = 0;

const STANDARD = { rules: 'standard' };
const entriesOf = (...chunks) => [...sgf.read(chunks, {})].filter((entry) => entry !== null);
const summaryOf = (...chunks) =>
  entriesOf(...chunks).map((entry) => (entry instanceof Refusal ? entry.message : entry));
const lengthsOf = (file) => entriesOf(file).map((entry) => entry.moves?.length ?? entry.facts.kind);

describe('a cut-off game fails alone', () => {
  const bodies = [
    ';B[hh];W[ig];B[jf]',
    ';B[hh]C[a \\] (b) and (;GM[4\\];B[aa\\])];W[ig](;B[jf];W[aa])(;B[aa](;W[bb])(;W[cc]))',
  ];
  const roots = [';GM[4]FF[4]SZ[15]PB[Ann]', ';PB[Ann]PW[Bo]', 'SZ[15]PB[Ann]', ';PB[A [3d\\]]'];
  const cases = roots.flatMap((root) =>
    bodies.flatMap((body) =>
      ['\n', '\r\n\r\nNext (round 2):\r\n', ''].map((gap) => [root, body, gap]),
    ),
  );

  test.each(cases)('(%s%s) before %j', (root, body, gap) => {
    const [whole, good] = [`(${root}${body})`, `(${root};B[hh];W[ig])`];
    for (let length = 4; length < whole.length; length++) {
      const stub = whole.slice(0, length);
      const lengths = lengthsOf([good, stub, good, good].join(gap));
      expect([stub, lengths]).toEqual([stub, [2, 'cut_off', 2, 2]]);
    }
  });

  test.each(['\n', ''])('among games without a header, before %j', (gap) => {
    const whole = '(;B[hh];W[ig];B[jf])';
    for (let length = 2; length < whole.length; length++) {
      const file = [whole, whole.slice(0, length), '(;B[aa])', whole].join(gap);
      expect([file, lengthsOf(file)]).toEqual([file, [3, 'cut_off', 1, 3]]);
    }
  });

  test('twice in a row', () => {
    expect(lengthsOf('(;PB[A\n(;PB[B\n(;PB[C];B[hh]\n(;PB[D];B[hh])')).toEqual([
      ...Array(3).fill('cut_off'),
      1,
    ]);
  });

  test.each(['(;PB[A];B[hh];W[ig])', '(;B[hh];W[ig])'])(
    'before more of %s than is held back',
    (game) => {
      expect(lengthsOf(game.slice(0, -1) + game.repeat(6000))).toEqual([
        'cut_off',
        ...Array(6000).fill(2),
      ]);
    },
  );

  test('and its variations do not become games', () => {
    expect(lengthsOf('(;SZ[15];B[hh];W[ig]\n(;B[jf])\n(;B[aa])\n')).toEqual(['cut_off']);
  });
});

const FORMS = [
  ['(;B[hh]C[see (;GM[4\\];B[aa\\])];W[ig])', { moves: 'h8 i9', warnings: ['comments_dropped'] }],
  ['(;B[hh]C[see\n(;GM[4];B[aa])\nor (;B[bb]).];W[ig])', { moves: 'h8 i9' }],
  ['(;B[hh]C[sad :[];W[ig]C[a\\]])', { moves: 'h8 i9' }],
  ['(;SZ[15](;PB[A];B[hh])(;PB[B];B[aa]))', { moves: 'h8', warnings: ['variations_dropped'] }],
  ['(;B[hh]C[ ](;W[ig](;B[jf])))', { moves: 'h8 i9 j10', warnings: [] }],
  ['(;B[hh]N[Centre])', { warnings: ['comments_dropped'] }],
  ['(;GC[a];B[hh]GC[b])', { note: 'a', warnings: ['comments_dropped'] }],
  ['(;AB[hh:ih]AW[ii:hi];B[jj])', { moves: 'h8 h7 i8 i7 j6' }],
  ['(\nPB[Ann]\nSZ[19]\n;B[hh])', { size: 19, black: 'Ann', moves: 'h12' }],
  ['(;PB[A [3d\\]]PW[B\\]];B[hh])', { black: 'A [3d]', white: 'B]' }],
  ['(B[hh];W[ig])', { moves: 'h8 i9' }],
  ['(;PB[Ann[3d]]PW[[x] Bo [2k] Li];B[hh])', { black: 'Ann[3d]', white: '[x] Bo [2k] Li' }],
  ['(;PB[ Ann\n\tLee ]PW[Rene\u0301];B[hh])', { black: 'Ann Lee', white: 'René' }],
];

test.each(FORMS)('%j, however it is saved', (file, facts) => {
  const saved = ['\r\n', '\r'].map((end) => file.replaceAll('\n', end));
  for (const text of [file, ...saved, `\ufeff${file}`, `Cup [2025] (final\n${file}`])
    expect(read(text, STANDARD)).toMatchObject([facts]);
});

test.each([
  [';B[hh];W[i', 'cut off at node 3, on line 3: a value of W'],
  [' x];B[hh])', 'line 3: "x]" after PW'],
  [';B[hh]\r\n;W[i9])', 'Line 4. Move 2'],
  [';B[hh]);W[ig])', 'line 3: moves stand outside'],
  [`AB${'[aa:zz]'.repeat(3)})`, 'Line 2. It has more setup stones'],
])('the refusal of %j has the line and the names', (rest, cause) => {
  expect(entriesOf(`Title\r\n(;PB[Ann]\rPW[Bo]${rest}`)).toMatchObject([
    { message: expect.stringContaining(cause), names: { black: 'Ann', white: 'Bo' } },
  ]);
});

test('a game that has lost its "(" spares the game before it', () => {
  expect(read('(;SZ[15];B[hh])\n;SZ[15];B[aa])')).toMatchObject([
    { moves: 'h8' },
    failure('outside'),
  ]);
});

test('a note that looks like the start of a game survives an export', () => {
  const [{ game }] = judged('(;GC[see (;GM\\[4];B[hh])');
  expect(read(writeRecord(game, 'sgf').text)).toMatchObject([{ note: 'see (;GM[4', moves: 'h8' }]);
});

test('damaged files give games or refusals, and the same in any chunks', () => {
  const anyPiece = fc
    .tuple(
      fc.constantFrom(...FORMS.map(([file]) => file)),
      fc.nat(60),
      fc.constantFrom('', ...'\n\r\\[]();'),
    )
    .map(([file, length, added]) => file.slice(0, length) + added);
  fc.assert(
    fc.property(
      fc.array(anyPiece, { maxLength: 6 }),
      fc.nat(200),
      fc.nat(200),
      (pieces, before, split) => {
        // The padding makes the tokenizer stop among the pieces, where its lookahead begins.
        const text = `${' '.repeat(8192 - before)}${pieces.join('')}${' '.repeat(9000)}`;
        const at = 16_384 + split;
        expect(summaryOf(text.slice(0, at), text.slice(at))).toEqual(summaryOf(text));
        for (const outcome of judged(`${text}.`, { format: 'sgf', encoding: 'utf-8' }))
          expect(outcome instanceof Refusal || outcome.game.result !== null).toBe(true);
      },
    ),
    { seed: 13, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  );
});
