import { otherSeat, SEATS } from '../../game/seat';
import { afterGame, strengthAt } from '../../rating/rating';
import { accountLocker } from '../accounts/lock-accounts';
import type { Dialect, Transaction } from '../database/connection';
import { insertStatement, upsertStatement } from '../database/json-rows';
import type { RatedGame } from './rated-game';
import { makeRatingRow, parseRating } from './rating-rows';

const keyOf = (account: string, rules: string): string => `${account} ${rules}`;

/** Makes the function that applies games to their players' ratings, in the order given. */
export function gameCounter(
  dialect: Dialect,
): (tx: Transaction, games: readonly RatedGame[]) => Promise<void> {
  const lockAccounts = accountLocker(dialect);
  const upsertRatings = upsertStatement(dialect, 'Rating');
  const insertChanges = insertStatement(dialect, 'RatingChange');

  return async (tx, games) => {
    const usernames = games.flatMap(({ accounts }) => Object.values(accounts));
    // A newcomer has no rating row to lock, so the accounts' rows are locked instead.
    await lockAccounts(tx, usernames);
    const rows = await tx.rating.findMany({ where: { account: { in: usernames } } });
    const ratings = new Map(rows.map((row) => [keyOf(row.account, row.rules), parseRating(row)]));
    const changedRows = new Map<string, object>();
    const changes: object[] = [];
    for (const { id: gameId, rules, endedAt, accounts, scores } of games) {
      const before = new Map(
        SEATS.map((seat) => [seat, ratings.get(keyOf(accounts[seat], rules))]),
      );
      for (const seat of SEATS) {
        const account = accounts[seat];
        const own = before.get(seat);
        const after = afterGame(own, before.get(otherSeat(seat)), scores[seat], endedAt);
        ratings.set(keyOf(account, rules), after);
        changedRows.set(keyOf(account, rules), makeRatingRow(account, rules, after));
        changes.push({
          account,
          rules,
          number: after.games,
          gameId,
          at: after.playedAt,
          before: strengthAt(own, endedAt).rating,
          rating: after.rating,
          deviation: after.deviation,
        });
      }
    }
    await upsertRatings(tx, [...changedRows.values()]);
    await insertChanges(tx, changes);
  };
}
