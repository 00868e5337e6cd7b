/**
 * Seeded finished games that vary as a real archive does: a few openings, players and events are
 * common, and most are rare. A game depends on its number alone, so a small database is the start of
 * a large one.
 */
import { openStore } from '../../src/cli/database';
import { type Random, seededRandom } from '../../src/engine/random';
import type { GameEvent } from '../../src/game/events';
import { replay } from '../../src/game/evolve';
import { type Game, newGame, resultOf } from '../../src/game/game';
import { SEATS } from '../../src/game/seat';
import { ANONYMOUS, BASE_SETTINGS, type Settings } from '../../src/game/settings';
import { Board } from '../../src/rules/board';
import { colorAfter } from '../../src/rules/color';
import { forbiddenReason } from '../../src/rules/forbidden';
import { isOnBoard, makePoint, type Point } from '../../src/rules/point';
import { type RuleName, STANDARD_SIZE } from '../../src/rules/rule-set';
import { SYMMETRIES } from '../../src/rules/symmetry';
import { winningStones } from '../../src/rules/win';
import { upTo } from './size';

const CENTRE = 8;
/** How often a position's best-known move is played. The next best gets this share of the rest, and so on. */
const MAIN_LINE_SHARE = 0.6;
const PLAYERS = 20_000;
const EVENTS = 2000;
const FIRST_CREATED_AT = Date.UTC(2025, 0, 1);
const FIRST_PLAYED_AT = Date.UTC(1995, 0, 1);
const DAY_MS = 24 * 60 * 60 * 1000;
const GAMES_PER_BATCH = 500;

const GIVEN_NAMES = 'Anna Bo Émile Ilya Jüri Mei Noor Oleg Pavel Sora Tõnu Zoë 小梅 Игорь'.split(
  ' ',
);
const SYLLABLES = 'ka lin mo ra shi tan vä berg ov chen su mül ne do ri wa'.split(' ');
const EVENT_KINDS = ['Open', 'Cup', 'Championship', 'League'];

/** A word for each number, of `length` syllables. */
function wordOf(number: number, length: number): string {
  const word = upTo(length)
    .map((place) => SYLLABLES[(number >> (4 * place)) % SYLLABLES.length])
    .join('');
  return word[0].toUpperCase() + word.slice(1);
}

/** Player 0 has the most games, and a player's share falls with the rank. */
export const playerName = (rank: number): string =>
  `${GIVEN_NAMES[rank % GIVEN_NAMES.length]} ${wordOf(rank, 4)}`;

export const eventName = (rank: number): string =>
  `${wordOf(rank, 3)} ${EVENT_KINDS[rank % EVENT_KINDS.length]}`;

const below = (random: Random, count: number): number => Math.floor(random() * count);

/** Zipf's law: rank n is drawn about 1/n as often as the first. */
const rankBelow = (random: Random, count: number): number => Math.floor(count ** random()) - 1;

/** Legal moves that make no five. Games that choose the same ranks share their moves, up to a symmetry. */
function variedMoves(random: Random, rules: RuleName): string[] {
  const board = new Board(STANDARD_SIZE);
  const stones: Point[] = [];
  let line = 0;
  for (const length = 20 + below(random, 41); stones.length < length;) {
    const rank = Math.floor(Math.log(1 - random()) / Math.log(1 - MAIN_LINE_SHARE));
    line = below(seededRandom(line + rank + 1), 2 ** 30);
    const ofLine = seededRandom(line);
    const near = stones[below(ofLine, stones.length)] ?? { row: CENTRE, col: CENTRE };
    const reach = stones.length === 0 && rank < 3 ? 0 : rank < 2 ? 1 : 2;
    const step = (): number => below(ofLine, 2 * reach + 1) - reach;
    const point = { row: near.row + step(), col: near.col + step() };
    // Every game that opens in the centre goes on from the same line.
    if (reach === 0) line = 0;
    const color = colorAfter(stones.length);
    if (!isOnBoard(point, STANDARD_SIZE) || board.colorAt(point)) continue;
    if (winningStones(board, point, color, 'freestyle').length > 0) continue;
    if (rules === 'renju' && color === 'black' && forbiddenReason(board, point)) continue;
    board.place(point, color);
    stones.push(point);
  }
  const turn = SYMMETRIES[below(random, SYMMETRIES.length)];
  return stones
    .map(({ row, col }) => turn({ row: row - CENTRE, col: col - CENTRE }))
    .map(({ row, col }) => makePoint({ row: row + CENTRE, col: col + CENTRE }, STANDARD_SIZE));
}

/** A listed import of 20 to 60 moves. Three in four are Renju, and the others freestyle. */
export function variedGame(number: number): Game {
  const random = seededRandom(number);
  const rules = random() < 0.75 ? 'renju' : 'freestyle';
  const player = (): Settings['players']['player1'] => ({
    ...ANONYMOUS,
    name: playerName(rankBelow(random, PLAYERS)),
  });
  const playedAt = new Date(FIRST_PLAYED_AT + below(random, 30 * 365) * DAY_MS);
  const settings: Settings = {
    ...BASE_SETTINGS,
    rules,
    source: 'sgf',
    players: { player1: player(), player2: player() },
    info: {
      event: eventName(rankBelow(random, EVENTS)),
      round: String(1 + below(random, 9)),
      playedAt: playedAt.toISOString().slice(0, 10),
      note: random() < 0.1 ? `Annotated by ${playerName(below(random, PLAYERS))}` : null,
    },
  };
  const id = `varied${String(number).padStart(10, '0')}`;
  const start = newGame(id, settings, FIRST_CREATED_AT + 1000 * number);
  const luck = random();
  const winner = luck < 0.5 ? 'black' : luck < 0.95 ? 'white' : null;
  const events = [
    ...variedMoves(random, rules).map((point) => ({ type: 'move', point }) as const),
    { type: 'end', result: resultOf(start, winner, 'recorded') } as const,
  ].map((event, at): GameEvent => ({ ...event, version: at + 1, player: SEATS[at % 2], at: null }));
  return replay(start, events);
}

/**
 * Stores the games numbered from `from` up to but not including `to`, as `gomoku import` would but
 * without the referee. The database is made if it is missing.
 */
export async function storeVariedGames(url: string, to: number, from = 0): Promise<void> {
  const store = await openStore(url, { asServer: false });
  const insert = (number: number): Promise<unknown> =>
    store.games.insert({
      game: variedGame(number),
      fingerprint: `varied ${number}`,
      tokenHashes: { player1: null, player2: null },
      requestHash: null,
      dueAt: null,
    });
  try {
    for (let first = from; first < to; first += GAMES_PER_BATCH)
      await Promise.all(upTo(Math.min(GAMES_PER_BATCH, to - first)).map((n) => insert(first + n)));
  } finally {
    await store.close();
  }
}
