/** Deleting an account, and ending its unfinished games. */
import { isRefusal } from '../../errors/refusal';
import type { Store } from '../../store/store';
import type { Play } from '../games/play';
import { Chore } from '../jobs/chore';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';
import type { AccountGames } from './account-games';
import { accountNotFound } from './accounts';
import { type Identities, TOKEN_CACHE_MS } from './identities';

export const DELETION_SWEEP_MS = 2500;
/** A request that was already under way can still seat the account for about this long. */
const SETTLING_MS = 2 * TOKEN_CACHE_MS;
const ACCOUNTS_PER_STEP = 20;

export class Deletions {
  /** It ends the games a second time, which covers a crash and games that were made meanwhile. */
  readonly sweeping: Chore;

  constructor(
    private readonly store: Store,
    private readonly identities: Identities,
    private readonly games: AccountGames,
    private readonly play: Play,
    private readonly time: Time,
    log: ThrottledLog,
  ) {
    const what = 'end the games of a deleted account';
    this.sweeping = new Chore(what, DELETION_SWEEP_MS, () => this.sweep(), time, log);
  }

  async remove(username: string): Promise<void> {
    const write = this.store.accounts.remove(username, this.time.now());
    if (!(await this.identities.revoking(username, write))) throw accountNotFound(username);
    // The account is gone either way, and the sweep finishes what fails here.
    await this.endGames(username).catch(() => {});
  }

  private async sweep(): Promise<boolean> {
    const items = await this.store.outbox.oldest('end_games', ACCOUNTS_PER_STEP);
    const settled = items.filter(
      ({ payload }) => this.time.now() - payload.deletedAt >= SETTLING_MS,
    );
    for (const { payload } of settled) await this.endGames(payload.account);
    if (settled.length > 0) await this.store.outbox.consume(settled);
    return settled.length > 0;
  }

  private async endGames(account: string): Promise<void> {
    for (const { id } of await this.games.unfinished(account)) {
      const act = (type: 'abort' | 'resign'): Promise<unknown> =>
        this.play.act(id, { intent: { type }, bearer: { account } });
      try {
        await act('abort').catch((error: unknown) => {
          if (!isRefusal(error, 'action_not_allowed')) throw error;
          return act('resign');
        });
      } catch (error) {
        if (!isRefusal(error, 'game_over') && !isRefusal(error, 'game_not_found')) throw error;
      }
    }
  }
}
