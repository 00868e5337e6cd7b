/** Puts the accounts that a new game names into its seats. */
import { Refusal } from '../../errors/refusal';
import { accountsOf } from '../../game/game';
import { type BySeat, otherSeat, SEATS } from '../../game/seat';
import type { Player } from '../../game/settings';
import type { Accounts } from '../accounts/accounts';
import { accountRequired } from './seat-auth';

export interface Creator {
  readonly account?: string;
  readonly isAdmin?: boolean;
}

/** The creator's own account is seated, and another is challenged. The admin can seat anyone. */
export async function seatAccounts(
  wanted: BySeat<Player>,
  creator: Creator,
  accounts: Accounts,
): Promise<BySeat<Player>> {
  if (accountsOf({ players: wanted }).length === 0) return wanted;
  if (creator.account === undefined && !creator.isAdmin)
    throw accountRequired('Seating an account');
  const players = { ...wanted };
  for (const seat of SEATS) {
    const named = wanted[seat].account;
    if (named === null) continue;
    const { username } = await accounts.require(named);
    const vacant = wanted[seat].vacant || !(creator.isAdmin || username === creator.account);
    players[seat] = { name: username, computer: null, vacant, account: username };
  }
  if (players.player1.account === players.player2.account)
    throw Refusal.ofField('player2.account', 'an account cannot hold both seats');
  const seated = accountsOf({ players });
  if (seated.length === 2 && creator.account !== undefined && !seated.includes(creator.account)) {
    const detail = `${creator.account} must hold one of the seats. Only the admin can seat two others.`;
    throw new Refusal('not_permitted', detail, { kind: 'others_accounts' });
  }
  for (const seat of SEATS) {
    const challenger = players[otherSeat(seat)];
    if (isChallenged(players[seat]) && (challenger.account === null || challenger.vacant))
      throw Refusal.ofField(otherSeat(seat), "a challenge needs the challenger's account here");
  }
  return players;
}

export const isChallenged = ({ account, vacant }: Player): boolean => vacant && account !== null;
