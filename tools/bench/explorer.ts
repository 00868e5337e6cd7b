/**
 * The explorer with 100,000 varied games against 10,000, on SQLite. The games are stored first and
 * counted by a server that then starts, as after an upgrade. The last few thousand are held back,
 * and are counted in rounds while a client plays.
 */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark, Figure } from './benchmark';
import { timed } from './client';
import { compareSizes } from './compare-sizes';
import { explore, untilCounted } from './explorer-client';
import { percentile } from './figures';
import { longGames } from './long-games';
import { withScratchFolder } from './scratch-folder';
import { type Server, serving } from './server';
import { sized, upTo } from './size';
import { withDatabase } from './stored-games';
import { slowdownFigures, timeMoves } from './time-moves';
import { playerName, storeVariedGames, variedGame } from './varied-games';

const FEW = 10_000;
const MANY = 100_000;
const ROUNDS = 3;
const GAMES_PER_ROUND = 2000;
const IDLE_MS = 4000;
const SAMPLES = 200;
const RATE = { unit: 'games/s', target: { atLeast: 300 } };

/** Takes the newest games out of the outbox, and gives their payloads. */
const holdBack = (file: string, count: number): unknown[] =>
  withDatabase(file, (db) =>
    db
      .prepare(
        `DELETE FROM Outbox WHERE key IN
          (SELECT key FROM Outbox WHERE kind = 'explore_game' ORDER BY key DESC LIMIT ?) RETURNING payload`,
      )
      .pluck()
      .all(count),
  );

const release = (file: string, payloads: readonly unknown[]): unknown =>
  withDatabase(file, (db) =>
    db
      .prepare(`INSERT INTO Outbox (kind, payload) SELECT 'explore_game', value FROM json_each(?)`)
      .run(JSON.stringify(payloads)),
  );

async function countBesideMoves(server: Server, file: string, held: unknown[]): Promise<Figure[]> {
  const games = longGames(1);
  const [idle, busy, rates]: [number[][], number[][], number[]] = [[], [], []];
  for (const round of upTo(ROUNDS)) {
    idle.push(await timeMoves(server, games, sleep(sized(IDLE_MS, 1000))));
    release(file, held.splice(0, held.length / (ROUNDS - round)));
    const counting = untilCounted(server);
    busy.push(await timeMoves(server, games, counting));
    rates.push(await counting);
  }
  return [
    { label: 'counting beside live moves', value: percentile(rates, 50), ...RATE },
    ...slowdownFigures('counting', idle, busy),
  ];
}

function measureDisk(file: string): Figure {
  const bytes = withDatabase(file, (db) =>
    db
      .prepare<[], number>(
        `SELECT sum(pgsize) / (SELECT count(*) FROM ExplorerGame) FROM dbstat WHERE name LIKE '%Explorer%'`,
      )
      .pluck()
      .get(),
  );
  return {
    label: 'disk for a game',
    value: Number(bytes) / 1000,
    unit: 'KB',
    target: { under: 2 },
  };
}

async function compareQueries(both: readonly Server[]): Promise<Figure[]> {
  const [few, many] = both;
  const mainLine: string[] = [];
  while (mainLine.length < 3)
    mainLine.push((await explore(few, `rules=renju&moves=${mainLine.join()}`)).moves[0].point);
  const { id, settings, moves } = variedGame(0);
  const rareLine = moves.slice(0, 20).map(({ point }) => point);
  const positions = {
    'the empty board': 'rules=renju',
    'a common opening': `rules=renju&moves=${mainLine.join()}`,
    'a rare position': `rules=${settings.rules}&moves=${rareLine.join()}`,
  };

  const figures: Figure[] = [];
  const compare = async (label: string, path: string): Promise<unknown> =>
    figures.push(...(await compareSizes(label, both, ({ url }) => timed(url + path))));
  for (const [label, query] of Object.entries(positions)) {
    for (const server of both)
      if ((await explore(server, query)).games === 0) throw new Error(`${label} has no games.`);
    await compare(label, `/explorer?${query}`);
    const [queries, reads]: number[][] = [[], []];
    while (queries.length < sized(SAMPLES, 20)) {
      queries.push(await timed(`${many.url}/explorer?${query}`));
      reads.push(await timed(`${many.url}/games/${id}`));
    }
    const value = percentile(queries, 50) / percentile(reads, 50);
    figures.push({ label: "  over a game's read", value, unit: 'times', target: { under: 5 } });
  }
  await compare('the empty board, one protocol', '/explorer?rules=renju&opening=free');
  await compare('its games', '/explorer/games?rules=renju');
  await compare('its drawn games', '/explorer/games?rules=renju&winner=none');

  // This reads all of one player's games, so it grows with them.
  const player = encodeURIComponent(playerName(0));
  const times: number[] = [];
  while (times.length < 20)
    times.push(await timed(`${many.url}/explorer?rules=renju&player=${player}`));
  return [...figures, { label: 'its busiest player', value: percentile(times, 50), unit: 'ms' }];
}

async function measure(folder: string): Promise<Figure[]> {
  const [few, many] = ['few', 'many'].map((name) => join(folder, `${name}.db`));
  await storeVariedGames(`file:${few}`, sized(FEW, 200));
  await storeVariedGames(`file:${many}`, sized(MANY, 2000));
  const held = holdBack(many, ROUNDS * sized(GAMES_PER_ROUND, 300));
  return serving(many, async (large) => {
    const rate = { label: 'counting after an upgrade', value: await untilCounted(large), ...RATE };
    const besideMoves = await countBesideMoves(large, many, held);
    const queries = await serving(few, async (small) => {
      await untilCounted(small);
      return compareQueries([small, large]);
    });
    return [rate, ...besideMoves, measureDisk(many), ...queries];
  });
}

export const explorer: Benchmark = {
  name: 'explorer',
  summary: 'counting 100,000 varied games, their disk, and queries with them against 10,000',
  run: () => withScratchFolder(measure),
};
