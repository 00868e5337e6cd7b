/** Yixin's files, and the less usual spellings of psq, PlayOK, renju.net and C5. */
import { bytesOf, readRecords } from '../../src/records/read';
import { writeRecord } from '../../src/records/write';
import { failure, judged, playokOf, psqOf, read, rifGame, rifOf, TEXTS } from './reading';

const moves = 'h8 i9 j10';
const entryIn = (file) => [...readRecords(bytesOf(Buffer.from(file)), {}).entries()].find(Boolean);

describe('sav', () => {
  test('rows come first, from 0 at the top left, and games may follow each other', () => {
    expect(read('15\n15\n3\n0 0\n0 14\n13 1\n20\n20\n1\n0 0\n')).toMatchObject([
      { source: 'sav', size: 15, moves: 'a15 o15 b2' },
      { size: 20, moves: 'a20' },
    ]);
  });

  test.each([
    ['15\n15\n3\n7 7\n6 8', 'Line 3 promises 3 moves, but 2 follow'],
    ['15\n15\n1\n7 7\n6 8', 'Line 3 promises 1 moves, but 2 follow'],
    ['15\n15\n3\n7 7\n6 x\n5 9', 'Line 5: "6 x"'],
    ['15\n20\n1\n7 7', '20x15'],
  ])('%j fails, and spares the next game', (file, cause) => {
    expect(read(`${file}\n${TEXTS.sav}`)).toMatchObject([failure(cause), { reason: 'five' }]);
  });
});

describe('psq', () => {
  const closing = 'A\nB\n-1\n0,Renju\n';

  test('a closing 0 is a draw', () => {
    expect(read(psqOf(['8,8'], closing))).toMatchObject([{ winner: null, reason: 'recorded' }]);
  });

  test.each([
    ['a five', undefined, 'five'],
    ['a forbidden stone', '7,8 1,1 9,8 1,3 8,7 1,5 8,9 1,7 8,8'.split(' '), 'forbidden_move'],
  ])('a closing 0 yields to %s, with no warning', (_, stones, reason) => {
    expect(read(psqOf(stones, closing))).toMatchObject([{ reason, warnings: [] }]);
  });

  test.each([
    ['0', '0', 'recorded'],
    ['B+R', '1', 'unknown'],
    ['W+R', '2', 'unknown'],
    ['?', '-1', 'unknown'],
  ])('the result %s is exported as %s', (result, digit, reason) => {
    const { text } = writeRecord(judged(`(;RU[Renju]RE[${result}];B[hh])`)[0].game, 'psq');
    expect(text.trim().split('\r\n').at(-1)).toBe(`${digit},Renju`);
    expect(read(text)).toMatchObject([{ rules: 'renju', reason }]);
  });

  test.each(['Piskvorky 15x15 , 0 - 0', 'Piškvorky 15 × 15, 11 : 11, 1', 'Piskvorky 15x15, 0'])(
    '%s is a header',
    (header) => {
      expect(read(`${header}\n8,8\n9,7\n10,6`)).toMatchObject([{ size: 15, moves }]);
    },
  );
});

describe('PlayOK', () => {
  const fileOf = (text) => playokOf(text, { type: '60,15' });

  test.each([
    ['1. h8 i9 {slow; 0-1 (\nor a1} 2. j10', ['comments_dropped']],
    ['1. h8 {centre} 1... i9 $1 2. j10', ['comments_dropped']],
    ['1. h8 i9 ; or a1 {\n2. j10', ['comments_dropped']],
    ['1. h8 i9 (1... h9 (1... a1) 2. g7 0-1) 2. j10', ['variations_dropped']],
    ['h8; i9; j10', []],
  ])('%j', (text, warnings) => {
    expect(read(fileOf(text))).toMatchObject([{ moves, winner: 'black', warnings }]);
  });

  test.each(['{slow', '(1... h9'])('%s is never closed', (text) => {
    expect(read(fileOf(`1. h8 i9 ${text} 2. j10`) + fileOf('1. a1'))).toMatchObject([
      failure(`opens "${text}`),
      { moves: 'a1' },
    ]);
  });
});

test.each([
  ['<game id="1" bresult="0" swap="-">\n<move>h8 i9 j10</move>\n</game>', { winner: 'white' }],
  ['<game><move>h8 i9 j10</move></game>', { reason: 'unknown' }],
  ['<game swap="R"><move>h8 i9 j10</move></game>', { warnings: ['opening_not_rebuilt'] }],
  [
    '{[C5][甲][乙]平局[2021.05.03][Cup];B(H,8);W(I,9);B(J,10)}',
    { reason: 'recorded', event: 'Cup' },
  ],
  ['{[C5][甲][乙]后手胜;B(H,8);W(I,9);B(J,10)}', { winner: 'white', white: '乙' }],
  ['{[C5][甲][乙];B(H,8);W(I,9);B(J,10);先手胜}', { winner: 'black' }],
  ['{[C5][甲][乙];B(H,8);W(I,9);B(J,10)} 先手胜', { winner: 'black' }],
  ['{[C5][甲][乙];B(H,8)MARK[1];W(I,9);B(J,10)}', { warnings: ['comments_dropped'] }],
])('%j', (file, facts) => {
  expect(read(file, { rules: 'renju' })).toMatchObject([{ moves, ...facts }]);
});

test.each([
  ['h8 i9 resign', { resultText: 'resign' }],
  [playokOf('1. h8'), { resultText: '1-0', dateText: '2025.03.01' }],
  [rifOf(rifGame('h8', 'bresult="later"')), { resultText: 'later' }],
  ['{[C5][甲][乙][待定][五月][Cup];B(H,8)}', { resultText: '待定', dateText: '五月' }],
])('%j passes on its own words for the result and the date', (file, texts) => {
  expect(entryIn(file)).toMatchObject(texts);
});

test.each([
  [playokOf('1. hh8'), 'Ann', 'Bo'],
  [rifOf(rifGame('hh8')), 'Ann Müller', 'Bo Li'],
  ['{[C5][甲][乙];W(H,8)}', '甲', '乙'],
])('%j fails with the names of its players', (file, black, white) => {
  expect(entryIn(file)).toMatchObject({ code: 'unreadable_record', names: { black, white } });
});

test.each(['*', '½-½'])('a bracket after the PlayOK score %s need not be closed', (result) => {
  expect(read(`${playokOf('1. h8 i9', { result, type: '60,15' })}See you (soon`)).toMatchObject([
    { moves: 'h8 i9', warnings: [] },
  ]);
});

test.each([
  ['[2017][乙][先手胜][2017.07.29]', { black: '2017', winner: 'black' }],
  ['[甲][乙][2017.07.29][重庆][Cup]', { event: 'Cup', winner: null }],
])('the C5 fields %s are told apart', (fields, facts) => {
  expect(read(`{[C5]${fields};B(H,8)}`)).toMatchObject([
    { ...facts, playedAt: '2017-07-29', warnings: [] },
  ]);
});
