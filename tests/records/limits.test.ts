import { MAX_JSON_NESTING } from '../../src/records/codecs/json-syntax';
import { MAX_XML_NESTING } from '../../src/records/codecs/rif-syntax';
import { MAX_SGF_NESTING } from '../../src/records/codecs/sgf-syntax';
import { MAX_GAME_LENGTH, MAX_GAME_LINES } from '../../src/records/lines';
import { bytesOf, readRecords } from '../../src/records/read';
import { failure, GAME, read, TEXTS } from './reading';

test.each([
  [' \n', 'empty'],
  ['Dear diary', 'No game was found'],
  ['PK\x03\x04', 'Unpack it'],
  ['\x89PNG\0\x01', 'binary'],
])('%j is refused whole', (file, cause) => {
  expect(() => read(file)).toThrow(cause);
});

test('SGF may nest to its limit, which no recursion would survive', () => {
  const nested = (depth) => `(;B[hh])(;B[aa](;W[bb])${'(;'.repeat(depth - 1)}${')'.repeat(depth)}`;
  expect(read(nested(MAX_SGF_NESTING))).toMatchObject([{ moves: 'h8' }, { moves: 'a15 b14' }]);
  expect(read(nested(MAX_SGF_NESTING + 1))).toMatchObject([
    { moves: 'h8' },
    failure('nests deeper'),
  ]);
});

test.each([
  ['deep XML', `<database>${'<a>'.repeat(MAX_XML_NESTING)}`, 'nests deeper'],
  ['deep JSON', `{"moves":${'['.repeat(MAX_JSON_NESTING)}`, 'nests deeper'],
  ['XML entities', '<!DOCTYPE database [<!ENTITY a "b">]><database>&a;</database>', 'entities'],
  [
    'an endless XML tag',
    `<database><game ${Array.from({ length: 9 }, (_, n) => `a${n}="${'x'.repeat(50_000)}"`).join(' ')}>`,
    'longer than any game',
  ],
  ['endless SGF values', `(;GC${'[x]'.repeat(20_001)})`, 'over 20000 values'],
  [
    'a JSON list of endless objects',
    `{"moves":[],"x":[${'{},'.repeat(100_000)}{}]}`,
    'longer than any game',
  ],
  [
    'an endless XML table',
    `<database>${Array.from({ length: 100_001 }, (_, id) => `<rule id="${id}"/>`).join('')}`,
    'rows',
  ],
  ['a long line', 'h8'.repeat(MAX_GAME_LENGTH), 'longer than any game'],
  ['a long list', 'h8\n'.repeat(MAX_GAME_LINES), 'longer than any game'],
  ['a long psq', '1,1\n'.repeat(MAX_GAME_LINES + 2), 'longer than any game'],
  ['a long SGF', `(${';B[];W[]'.repeat(1000)})`, 'more moves than any game'],
  ['a long JSON list', `{"moves":[${'1,'.repeat(100_000)}1]}`, 'moves'],
])('%s is refused', (_, file, cause) => {
  expect(read(file)).toMatchObject([failure(cause)]);
});

test('endless prose stops the reading, and spares the game before it', () => {
  expect(read(`${GAME}\n${`${'x'.repeat(1000)}\n`.repeat(300)}`)).toMatchObject([
    { moves: GAME },
    failure('The rest of the file was not read'),
  ]);
});

test.each(['sgf', 'rif', 'json', 'pos', 'link'])(
  '%s gives way during long text without a game',
  (format) => {
    const file = Buffer.from(TEXTS[format] + `${'x'.repeat(999)}\n`.repeat(100));
    const pauses = [...readRecords(bytesOf(file), {}).entries()].filter((entry) => entry === null);
    expect(pauses.length).toBeGreaterThan(5);
  },
);
