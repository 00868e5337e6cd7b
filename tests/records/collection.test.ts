import { parser } from 'sax';
import { ANONYMOUS } from '../../src/game/settings';
import { summarizeState, viewSummary } from '../../src/game/view';
import { writeCollection } from '../../src/records/collection';
import { bytesOf, readRecords } from '../../src/records/read';
import { given } from '../game/scenario';

const named = (name) => ({ ...ANONYMOUS, name });
const gameOf = (black, white, settings = {}) =>
  given({ players: { player1: named(black), player2: named(white) }, ...settings }, 'h8 h9').game;

async function fileOf(format, firstReading, secondReading = firstReading) {
  const { pieces } = writeCollection(format, {
    async *summaries() {
      yield firstReading.map((game) => viewSummary(game, summarizeState(game)));
    },
    async *games() {
      yield* secondReading;
    },
  });
  let text = '';
  for await (const piece of pieces) text += piece;
  return text;
}

async function rifOf(firstReading, secondReading) {
  const text = await fileOf('rif', firstReading, secondReading);
  // The strict parser throws at XML that is not well formed.
  parser(true).write(text).close();
  return text;
}

const namesIn = (text) =>
  [...readRecords(bytesOf(Buffer.from(text)), {}).entries()]
    .filter(Boolean)
    .map(({ names }) => `${names.black}-${names.white}`);

test('a rif file has each table once, and each player once in it', async () => {
  const games = [gameOf('Mei', 'Bo'), gameOf('Bo', 'Mei'), gameOf('<Ren>', 'Mei')];
  const text = await rifOf(games, games);
  expect(namesIn(text)).toEqual(['Mei-Bo', 'Bo-Mei', '<Ren>-Mei']);
  expect([/<games>/g, /<players>/g, /<player /g].map((tag) => text.match(tag).length)).toEqual([
    1, 1, 3,
  ]);
});

test('a game that appears after the tables were written keeps its names', async () => {
  const [old, fresh] = [gameOf('Mei', 'Bo'), gameOf('Ren', 'Mei')];
  expect(namesIn(await rifOf([old], [fresh, old]))).toEqual(['Mei-Bo', 'Ren-Mei']);
});

test('hyphens in the id of a game that is left out do not break the comment', async () => {
  const games = [{ ...gameOf('Mei', 'Bo', { size: 19 }), id: 'a---b-' }];
  expect(decodeURI(await rifOf(games, games))).toContain('Left out: /games/a---b- because');
});

test.each(['sgf', 'rif'])('a game without moves is in an %s file too', async (format) => {
  const { game } = given({ players: { player1: named('Mei'), player2: named('Bo') } });
  expect(namesIn(await fileOf(format, [game]))).toEqual(['Mei-Bo']);
});

test('an sgf file names each game that it cannot hold, and still reads back', async () => {
  // Under freestyle rules Black's six would have ended the game before White's last move.
  const { game } = given({ rules: 'standard' }, 'a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1 h8');
  const misread = { ...game, id: 'odd', settings: { ...game.settings, rules: 'freestyle' } };
  const games = [misread, gameOf('Mei', 'Bo'), misread, gameOf('Bo', 'Ren'), misread];
  const text = await fileOf('sgf', games);
  expect(text.match(/^Left out.*/gm)).toEqual(
    Array(3).fill(
      'Left out: /games/odd because As sgf, this game would be read with other moves. Use json.',
    ),
  );
  expect(namesIn(text)).toEqual(['Mei-Bo', 'Bo-Ren']);
});
