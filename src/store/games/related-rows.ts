/**
 * The rows that follow from a game being made, started or ended. They are written in the
 * transaction of that change, so no crash can come between the two.
 */
import { isForfeit } from '../../game/forfeit';
import { accountsOf, type Game, reservedSeat, statusOf, versionOf } from '../../game/game';
import { isDeclinedRematch } from '../../game/rematch';
import { gameScoreOf } from '../../tournament/board-results';
import type { Dialect, Transaction } from '../database/connection';
import { insertStatement, upsertStatement } from '../database/json-rows';
import { isCountable } from '../explorer/rows';
import { addToOutbox } from '../jobs/outbox-store';
import { ratedGameOf } from '../ratings/rated-game';
import type { PairingPlace } from './rows';

export interface ChangedGame {
  readonly key: number;
  readonly game: Game;
  /** Only for a new game. */
  readonly pairing?: PairingPlace;
  /** Only for a new import. */
  readonly owner?: string;
}

export interface RelatedRows {
  afterCreation(tx: Transaction, games: readonly ChangedGame[]): Promise<void>;
  afterJoinOrEnd(tx: Transaction, games: readonly ChangedGame[]): Promise<void>;
}

/** A statement is run only if some game needs it, so guests' games cost nothing here. */
export function relatedRows(dialect: Dialect): RelatedRows {
  const upsertSeats = upsertStatement(dialect, 'AccountSeat');
  const insertPairings = insertStatement(dialect, 'Pairing');
  const insertImports = insertStatement(dialect, 'AccountImport');
  const seatRows = ({ key, game }: ChangedGame): object[] =>
    accountsOf(game).map((account) => ({
      gameKey: key,
      account,
      createdAt: game.createdAt,
      status: statusOf(game),
    }));

  return {
    async afterCreation(tx, games): Promise<void> {
      await upsertSeats(tx, games.flatMap(seatRows));
      await insertImports(
        tx,
        games.flatMap(({ key, game, owner }) =>
          owner === undefined ? [] : { gameKey: key, account: owner, createdAt: game.createdAt },
        ),
      );
      await queueForExplorer(tx, games);
      await insertPairings(
        tx,
        games.flatMap(({ key, pairing }) =>
          pairing ? { gameKey: key, ...pairing, isWaiting: true } : [],
        ),
      );
    },

    async afterJoinOrEnd(tx, games): Promise<void> {
      const forKeysOf = async (
        matches: (game: Game) => boolean,
        write: (keys: { in: number[] }) => Promise<unknown>,
      ): Promise<unknown> => {
        const keys = games.filter(({ game }) => matches(game)).map(({ key }) => key);
        return keys.length > 0 && write({ in: keys });
      };
      await upsertSeats(tx, games.flatMap(seatRows));
      await forKeysOf(hasStoppedWaiting, (gameKey) =>
        tx.pairing.updateMany({ where: { gameKey }, data: { isWaiting: false } }),
      );
      await forKeysOf(isNowListed, (key) =>
        tx.game.updateMany({ where: { key }, data: { listed: true } }),
      );
      // Giving up the fingerprint is what lets a new rematch be offered.
      await forKeysOf(isDeclinedRematch, (key) =>
        tx.game.updateMany({ where: { key }, data: { fingerprint: null } }),
      );
      const rated = games.flatMap(({ game }) => ratedGameOf(game) ?? []);
      await addToOutbox(tx, 'rate_game', rated);
      const scores = games.flatMap(({ game }) => gameScoreOf(game) ?? []);
      await addToOutbox(tx, 'score_game', scores);
      await queueForExplorer(tx, games);
    },
  };
}

function queueForExplorer(tx: Transaction, games: readonly ChangedGame[]): Promise<void> {
  const ended = games.flatMap(({ key, game }) =>
    isCountable(game) && !isForfeit(game) ? { gameKey: key } : [],
  );
  return addToOutbox(tx, 'explore_game', ended);
}

/** A pairing's first event, whichever it is, ends its wait. */
const hasStoppedWaiting = (game: Game): boolean => game.settings.paired && versionOf(game) === 1;

const isNowListed = (game: Game): boolean =>
  game.settings.visibility === 'public' &&
  statusOf(game) === 'playing' &&
  reservedSeat({ ...game, players: game.settings.players }) !== undefined;
