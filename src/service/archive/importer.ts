/** Judges records and stores them. It needs only the store, so it also runs beside a server. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Game, seatOf } from '../../game/game';
import { type Facts, Refusal, type RefusalCode } from '../../errors/refusal';
import type { Settings } from '../../game/settings';
import { judgeRecord } from '../../records/judge';
import type { RecordFile } from '../../records/read';
import type { Entry, Format, Hints, Warning } from '../../records/record';
import { COLORS } from '../../rules/color';
import type { Store } from '../../store/store';
import { gameNotFound } from '../games/ledger';
import { type NamedPlayer, playersOfGame, playersOfRecord } from './named-players';
import { defaultVisibility, type ServerPolicy } from '../games/visibility';
import { digest, newGameId } from '../secrets';

export interface ImportOptions extends Hints {
  readonly visibility?: Settings['visibility'];
}

export interface Imported {
  readonly index: number;
  readonly players: readonly NamedPlayer[];
  readonly id: string;
  readonly duplicate: boolean;
  readonly warnings: readonly Warning[];
}

export interface Failed extends Facts {
  readonly index: number;
  readonly players: readonly NamedPlayer[];
  readonly code: RefusalCode;
  readonly detail: string;
}

/** A commit also ends at about this many events, so that very long games do not hold up live moves. */
const EVENTS_PER_COMMIT = 1000;

const lengthOf = (entry: Entry): number =>
  entry instanceof Refusal ? 1 : (entry.log?.commands ?? entry.moves).length;

export class Importer {
  constructor(
    private readonly store: Store,
    private readonly now: () => number,
    private readonly policy: ServerPolicy,
    /** How many games share a commit. Live moves wait behind that many. */
    private readonly chunkSize: number,
  ) {}

  async *load(
    { format, entries }: RecordFile,
    options: ImportOptions,
  ): AsyncGenerator<Imported | Failed, void> {
    let index = 0;
    const store = (chunk: readonly Entry[]): Promise<(Imported | Failed)[]> =>
      Promise.all(chunk.map((entry) => this.loadOne(entry, index++, format, options)));
    let chunk: Entry[] = [];
    let events = 0;
    for (const entry of entries()) {
      if (entry === null) {
        await nextTurn();
        continue;
      }
      events += lengthOf(entry);
      if (chunk.push(entry) < this.chunkSize && events < EVENTS_PER_COMMIT) continue;
      yield* await store(chunk);
      [chunk, events] = [[], 0];
      await nextTurn();
    }
    yield* await store(chunk);
  }

  private async loadOne(
    entry: Entry,
    index: number,
    source: Format,
    options: ImportOptions,
  ): Promise<Imported | Failed> {
    const failure = ({ code, message, facts }: Refusal): Failed => ({
      index,
      players: entry instanceof Refusal ? [] : playersOfRecord(entry),
      code,
      detail: message,
      ...facts,
    });
    if (entry instanceof Refusal) return failure(entry);
    const wasUnlisted = entry.log?.settings.visibility === 'unlisted';
    const visibility =
      options.visibility ?? (wasUnlisted ? 'unlisted' : defaultVisibility(this.policy, 'open'));
    const judged = judgeRecord(entry, options, {
      id: newGameId(),
      now: this.now(),
      source,
      visibility,
    });
    if (judged instanceof Refusal) return failure(judged);

    const { game, warnings } = judged;
    const fingerprint = fingerprintOf(game);
    const stored = await this.store.games.insert({
      game,
      fingerprint,
      tokenHashes: { player1: null, player2: null },
      requestHash: null,
      dueAt: null,
    });
    const id = stored ? game.id : (await this.store.games.findByFingerprint(fingerprint))?.id;
    if (id === undefined) return failure(gameNotFound());
    return { index, players: playersOfGame(game), id, duplicate: !stored, warnings };
  }
}

/** Stored with each import, so what goes into it can never change. */
function fingerprintOf(game: Game): string {
  const { rules, size, info, visibility } = game.settings;
  const names = COLORS.map((color) => game.players[seatOf(game, color)].name);
  const moves = game.moves.map(({ point }) => point);
  return digest(
    JSON.stringify([
      'import',
      rules,
      size,
      moves,
      names,
      info.playedAt,
      game.result?.winner,
      game.result?.reason,
      visibility,
    ]),
  );
}
