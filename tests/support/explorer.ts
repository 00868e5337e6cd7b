/** The explorer's answers worked out by brute force, with none of its code. */
import { eventually } from './eventually';

/** A point under one of the eight symmetries. */
export function turned(point, symmetry, size) {
  let [x, y] = [point.charCodeAt(0) - 96, Number(point.slice(1))];
  for (let turns = symmetry % 4; turns > 0; turns--) [x, y] = [y, size + 1 - x];
  return String.fromCharCode(96 + (symmetry < 4 ? x : size + 1 - x)) + y;
}

const shapes = new Map();

export function shapeOf(moves, size) {
  const name = `${size} ${moves}`;
  const seenUnder = (symmetry) =>
    moves
      .map((point, index) => `${index % 2}${turned(point, symmetry, size)}`)
      .sort()
      .join();
  if (!shapes.has(name)) shapes.set(name, [0, 1, 2, 3, 4, 5, 6, 7].map(seenUnder).sort()[0]);
  return shapes.get(name);
}

const stonesOf = ({ moves }) =>
  moves.map(({ point }) => point).filter((_, index) => !moves.slice(0, index + 1).some(isPass));
const isPass = ({ point }) => point === 'pass';

export const countsOf = ({ games, black, white, draws }) => [games, black, white, draws];

const tally = (games) => [
  games.length,
  ...['black', 'white', null].map(
    (winner) =>
      games.filter(({ result }) => result.winner === winner && result.reason !== 'unknown').length,
  ),
];

/** The answer once every game is counted. */
export const explore = (server, query = '', headers = {}) =>
  eventually(async () => {
    const answer = await server.read(`/explorer?${query}`, headers);
    expect(answer.pending).toBe(0);
    return answer;
  });

export async function allPages(server, query, headers = {}, limit = 100) {
  const games = [];
  for (let cursor = ''; cursor !== null;) {
    const paging = `limit=${limit}${cursor && `&cursor=${cursor}`}`;
    const page = await server.read(`/explorer/games?${query}&${paging}`, headers);
    games.push(...page.games);
    cursor = page.nextCursor;
  }
  return games;
}

/**
 * Checks both routes for one position. `games` are those that the filters should keep, whole and
 * newest first. Gives those that reached the position.
 */
export async function expectExplored(server, games, position, filters = '', headers = {}) {
  const { rules = 'freestyle', size, moves } = position;
  const query = `rules=${rules}&size=${size}&moves=${moves}&${filters}`;
  const shapeAfter = (game, count) => shapeOf(stonesOf(game).slice(0, count), size);
  const reached = games.filter(
    (game) =>
      game.rules === rules &&
      game.size === size &&
      shapeAfter(game, moves.length) === shapeOf(moves, size),
  );
  const next = {};
  for (const game of reached.filter((game) => stonesOf(game).length > moves.length))
    (next[shapeAfter(game, moves.length + 1)] ??= []).push(game);

  const answer = await explore(server, query, headers);
  const played = answer.moves.map((move) => move.games);
  expect({
    query,
    counts: countsOf(answer),
    moves: answer.moves
      .map((move) => [shapeOf([...moves, move.point], size), countsOf(move)])
      .sort(),
    played,
    ids: (await allPages(server, query, headers, 25)).map(({ id }) => id),
  }).toEqual({
    query,
    counts: tally(reached),
    moves: Object.entries(next)
      .map(([shape, group]) => [shape, tally(group)])
      .sort(),
    played: played.toSorted((a, b) => b - a),
    ids: reached.map(({ id }) => id),
  });
  return reached;
}

/** A game that White resigns after these moves. */
export async function resigned(server, moves, settings = {}) {
  const { id } = await server.create({ ...settings, moves: moves.split(' ').filter(Boolean) });
  return server.act(id, { type: 'resign', player: 'white' });
}

/** An SGF file of games that Black won, each of h8 and h9. Only their rounds differ. */
export const likeGames = (count, properties = '') =>
  Array.from({ length: count }, (_, n) => `(;SZ[15]RE[B+R]RO[${n}]${properties};B[hh];W[hg])`).join(
    '',
  );
