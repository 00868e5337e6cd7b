/** Judges records and stores them. It needs only the store, so it also runs beside a server. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Facts, Refusal, type RefusalCode } from '../../errors/refusal';
import type { Game } from '../../game/game';
import type { Settings } from '../../game/settings';
import { judgeRecord } from '../../records/judge';
import type { RecordFile } from '../../records/read';
import type { Entry, GameRecord, Hints, Warning } from '../../records/record';
import type { Store } from '../../store/store';
import { gameNotFound } from '../games/ledger';
import { defaultVisibility, type ServerPolicy } from '../games/visibility';
import { newGameId } from '../secrets';
import { fingerprintOf, isSameOccasion, version1Fingerprints } from './fingerprint';
import { type NamedPlayer, playersOfEntry, playersOfGame } from './named-players';

export interface ImportOptions extends Hints {
  readonly visibility?: Settings['visibility'];
  readonly dryRun?: boolean;
  /** The account that the games will belong to. */
  readonly owner?: string;
}

export interface Imported {
  readonly index: number;
  readonly players: readonly NamedPlayer[];
  /** Null in a dry run, unless the game is stored already. */
  readonly id: string | null;
  readonly duplicate: boolean;
  readonly warnings: readonly Warning[];
}

export interface Failed extends Facts {
  readonly index: number;
  readonly players: readonly NamedPlayer[];
  readonly code: RefusalCode;
  readonly detail: string;
}

/** A game that the referee has accepted. */
interface Accepted {
  readonly index: number;
  readonly record: GameRecord;
  readonly game: Game;
  readonly warnings: readonly Warning[];
  readonly owner?: string;
  readonly fingerprint: string;
  readonly olderFingerprints: readonly string[];
}

/** A commit also ends at about this many events, so that very long games do not hold up live moves. */
const EVENTS_PER_COMMIT = 1000;

const lengthOf = (entry: Entry): number =>
  entry instanceof Refusal ? 1 : (entry.log?.commands ?? entry.moves).length;

const failure = (
  index: number,
  players: readonly NamedPlayer[],
  { code, message, facts }: Refusal,
): Failed => ({ index, players, code, detail: message, ...facts });

export class Importer {
  constructor(
    private readonly store: Store,
    private readonly now: () => number,
    private readonly policy: ServerPolicy,
    /** How many games share a commit. Live moves wait behind that many. */
    private readonly chunkSize: number,
  ) {}

  /** A dry run stores nothing, so it finds repeats by the fingerprints that it has put in `seen`. */
  async *load(
    file: RecordFile,
    options: ImportOptions,
    seen = new Set<string>(),
  ): AsyncGenerator<Imported | Failed, void> {
    let index = 0;
    const loadChunk = (entries: readonly Entry[]): Promise<(Imported | Failed)[]> =>
      this.storeAll(
        entries.map((entry) => this.judge(entry, index++, file, options)),
        options.dryRun ? seen : null,
      );
    let chunk: Entry[] = [];
    let events = 0;
    for (const entry of file.entries()) {
      if (entry === null) {
        await nextTurn();
        continue;
      }
      events += lengthOf(entry);
      if (chunk.push(entry) < this.chunkSize && events < EVENTS_PER_COMMIT) continue;
      yield* await loadChunk(chunk);
      [chunk, events] = [[], 0];
      await nextTurn();
    }
    yield* await loadChunk(chunk);
  }

  private judge(
    entry: Entry,
    index: number,
    file: RecordFile,
    options: ImportOptions,
  ): Accepted | Failed {
    if (entry instanceof Refusal) return failure(index, playersOfEntry(entry), entry);
    const wasUnlisted = entry.log?.settings.visibility === 'unlisted';
    const visibility =
      options.visibility ?? (wasUnlisted ? 'unlisted' : defaultVisibility(this.policy, 'open'));
    const context = { id: newGameId(), now: this.now(), source: file.format, visibility };
    const judged = judgeRecord(entry, options, context);
    if (judged instanceof Refusal) return failure(index, playersOfEntry(entry), judged);
    const { game, warnings } = judged;
    const { owner } = options;
    return {
      index,
      record: entry,
      game,
      warnings: file.isEncodingGuessed ? [...warnings, 'encoding_guessed'] : warnings,
      owner,
      fingerprint: fingerprintOf(game, owner),
      // No import had an owner in version 1.
      olderFingerprints: owner === undefined ? version1Fingerprints(game, entry) : [],
    };
  }

  private async storeAll(
    chunk: readonly (Accepted | Failed)[],
    seenInDryRun: Set<string> | null,
  ): Promise<(Imported | Failed)[]> {
    const fingerprintsOf = (item: Accepted | Failed): string[] =>
      'code' in item ? [] : [item.fingerprint, ...item.olderFingerprints];
    const stored = await this.store.games.findImports(chunk.flatMap(fingerprintsOf));
    return Promise.all(
      chunk.map(async (item) => {
        if ('code' in item) return item;
        const { index, record, game, warnings, fingerprint } = item;
        const players = playersOfGame(game);
        const earlier = fingerprintsOf(item)
          .map((candidate) => stored.get(candidate))
          .find((found) => found && isSameOccasion(found.info, game, record));
        if (earlier) return { index, players, id: earlier.id, duplicate: true, warnings };
        if (seenInDryRun) {
          const duplicate = seenInDryRun.has(fingerprint);
          seenInDryRun.add(fingerprint);
          return { index, players, id: null, duplicate, warnings };
        }
        const id = await this.insert(item);
        if (id === undefined) return failure(index, players, gameNotFound());
        return { index, players, id, duplicate: id !== game.id, warnings };
      }),
    );
  }

  /** Gives the game's id, or that of an equal game which was stored a moment before it. */
  private async insert({ game, owner, fingerprint }: Accepted): Promise<string | undefined> {
    const stored = await this.store.games.insert({
      game,
      owner,
      fingerprint,
      tokenHashes: { player1: null, player2: null },
      requestHash: null,
      dueAt: null,
    });
    return stored ? game.id : (await this.store.games.findByFingerprint(fingerprint))?.id;
  }
}
