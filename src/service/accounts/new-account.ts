import { Refusal } from '../../errors/refusal';
import type { StoredAccount } from '../../store/accounts/account-store';
import { nameKeyOf } from './usernames';

type WayIn = { passwordHash: string } | { externalId: string } | { subjectHash: string };

export const newAccount = (
  { username, bot = false, ...wayIn }: { username: string; bot?: boolean } & WayIn,
  now: number,
): StoredAccount => ({
  username,
  nameKey: nameKeyOf(username),
  bot,
  createdAt: BigInt(now),
  deletedAt: null,
  passwordHash: null,
  externalId: null,
  subjectHash: null,
  ...wayIn,
});

export const usernameTaken = (username: string): Refusal =>
  new Refusal(
    'username_taken',
    `The name ${username} is taken, perhaps in another letter case or by a deleted account. Choose another.`,
  );
