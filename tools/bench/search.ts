/**
 * Searches in 100,000 varied games against 10,000. The smaller database is the start of the larger,
 * and the rare name is taken from one of the oldest games, so that a scan would cross all the others.
 */
import { join } from 'node:path';
import { openStore } from '../../src/cli/database';
import type { Benchmark, Figure } from './benchmark';
import { call, timed } from './client';
import { compareSizes } from './compare-sizes';
import { withScratchFolder } from './scratch-folder';
import { type Server, serving } from './server';
import { sized } from './size';
import { copyDatabase, withDatabase } from './stored-games';
import { eventName, storeVariedGames, variedGame } from './varied-games';

const FEW = 10_000;
const MANY = 100_000;
const MAX_SLOWDOWN = 3;

interface Page {
  readonly games: readonly unknown[];
  readonly nextCursor: string;
}

/** A note names any player with the same chance, so nearly always one with few games. */
function rareName(): string {
  for (let number = 0; ; number++) {
    const { note } = variedGame(number).settings.info;
    if (note) return note.split(' ').slice(-2).join(' ');
  }
}

/** Adds games and indexes their texts, as a server would in the background. Gives the seconds that the indexing took. */
async function fill(file: string, to: number, from: number): Promise<number> {
  await storeVariedGames(`file:${file}`, to, from);
  // Other background work would run while the searches are timed.
  withDatabase(file, (db) => db.exec('DELETE FROM Outbox'));
  const store = await openStore(`file:${file}`, { asServer: false });
  try {
    const start = performance.now();
    while (await store.search.indexPendingTexts());
    return (performance.now() - start) / 1000;
  } finally {
    await store.close();
  }
}

const indexBytes = (file: string): number =>
  withDatabase(file, (db) => {
    const sql = `SELECT sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name)
      WHERE tbl_name IN ('GameSearch', 'GramList')`;
    return Number(db.prepare(sql).pluck().get());
  });

async function compareSearches(both: readonly Server[]): Promise<Figure[]> {
  const urlOf = ({ url }: Server, query: Record<string, string>): string =>
    `${url}/games?${new URLSearchParams(query).toString()}`;
  const { nextCursor } = await call<Page>(urlOf(both[0], { sort: 'played', playedUntil: '2005' }));
  const searches: [label: string, query: Record<string, string>, findsGames?: false][] = [
    ['a rare name', { q: rareName() }],
    ['a rare name, by date played', { q: rareName(), sort: 'played' }],
    ['a common letter', { q: 'a' }],
    ['a Chinese character', { q: '梅' }],
    ['a name that nobody has', { q: 'Anna Quixote' }, false],
    ['a character that nobody has', { q: '龘' }, false],
    ['an event', { event: eventName(3) }],
    ['an opening', { openingName: 'D4' }],
    ['all, by date played', { sort: 'played' }],
    ['a late page by date played', { sort: 'played', cursor: nextCursor }],
    ['a year', { playedSince: '2010', playedUntil: '2010' }],
    ['four filters', { q: 'mei', rules: 'renju', winner: 'white', playedUntil: '2015' }],
    ['a common letter and a rare status', { q: 'a', status: 'playing' }, false],
  ];
  const figures: Figure[] = [];
  for (const [label, query, findsGames = true] of searches) {
    for (const server of both) {
      const { games } = await call<Page>(urlOf(server, query));
      if (games.length > 0 !== findsGames) throw new Error(`${label} gave ${games.length} games.`);
    }
    const probe = (server: Server): Promise<number> => timed(urlOf(server, query));
    figures.push(...(await compareSizes(label, both, probe, MAX_SLOWDOWN)));
  }
  return figures;
}

async function measure(folder: string): Promise<Figure[]> {
  const [few, many] = ['few', 'many'].map((name) => join(folder, `${name}.db`));
  const [fewGames, manyGames] = [sized(FEW, 200), sized(MANY, 2000)];
  await fill(few, fewGames, 0);
  copyDatabase(few, many);
  const seconds = await fill(many, manyGames, fewGames);
  return [
    { label: 'texts indexed', value: (manyGames - fewGames) / seconds, unit: 'games a second' },
    {
      label: "the index's disk for a game",
      value: indexBytes(many) / manyGames / 1000,
      unit: 'KB',
    },
    ...(await serving(few, (small) => serving(many, (large) => compareSearches([small, large])))),
  ];
}

export const search: Benchmark = {
  name: 'search',
  summary: 'finding games among 100,000 varied ones, against 10,000',
  run: () => withScratchFolder(measure),
};
