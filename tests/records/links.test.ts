import { failure, playokOf, read } from './reading';

const moves = 'h8 i9 j10';

test.each([
  'https://www.gomocalc.com/#/h8i9j10',
  'gomocalc.com/#/h8i9j10',
  'https://renjuportal.com/board?mvs=778695',
  'https://renjuportal.com/board/?lang=en&amp;mv=778695#top',
  'http://example.org:8080/board?id=a1b2c3d4e5&q=h8_i9_j10',
  'https://example.org/#/board?moves=h8%2Ci9%2Cj10',
  'https://example.org/?m=1.+h8+i9+2.+j10',
  'https://example.org/#h8%20i9%20j10',
  'h8 i9 was a mistake (see https://renjuportal.com/board?mvs=778695).',
  '请看https://www.gomocalc.com/#/h8i9j10，黑棋不错',
  '[my game](https://www.gomocalc.com/#/h8i9j10)',
])('%s', (file) => {
  expect(read(file)).toMatchObject([{ source: 'link', moves, size: 15 }]);
});

test('RenjuPortal counts from the top left, column first', () => {
  expect(read('https://renjuportal.com/?mvs=00E01d')).toMatchObject([{ moves: 'a15 o15 b2' }]);
});

test('a link may state its size and its rules', () => {
  expect(read('https://example.org/?size=19&rule=standard&moves=h8')).toMatchObject([
    { moves: 'h8', size: 19, rules: 'standard' },
  ]);
});

test('each link of a file is a game, or a failure with its place', () => {
  const file = [
    'https://example.org/#/h8i9,https://example.org/#/a1b2',
    'https://example.org/game/7',
    'https://example.org/?mvs=77869',
    'https://example.org/?moves=h8_ii9_j10',
    'https://example.org/#/h8i9jj10',
  ].join('\n');
  expect(read(file)).toMatchObject([
    { moves: 'h8 i9' },
    { moves: 'a1 b2' },
    failure('Line 2. The link'),
    failure('Line 3. Move 3: "9"'),
    failure('Line 4. Move 2: "ii9"'),
    failure('Line 5. Move 1: "h8i9jj10"'),
  ]);
});

test.each(['https://www.renju.net/game/123456/', 'See https://example.org/?game_id=a1b2&t=x7'])(
  '%s holds no moves',
  (file) => {
    expect(() => read(file)).toThrow(
      expect.objectContaining({ facts: expect.objectContaining({ kind: 'link_without_moves' }) }),
    );
  },
);

test.each([
  ['pos', moves],
  ['sgf', '(;B[hh];W[ig];B[jf])'],
  ['psq', '8,8\n9,7\n10,6'],
  ['sav', '15\n15\n3\n7 7\n6 8\n5 9'],
  ['playok', playokOf(moves, { type: '60,15' })],
])('a link above %s is its title', (source, text) => {
  for (const link of ['https://example.org/game/7', 'https://example.org/#/a1b2c3'])
    expect(read(`${link}\n${text}`)).toMatchObject([{ source, moves }]);
});
