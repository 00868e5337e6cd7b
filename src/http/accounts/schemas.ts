import { z } from 'zod';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '../../service/accounts/passwords';
import {
  isUsername,
  MAX_USERNAME_LENGTH,
  MIN_USERNAME_LENGTH,
} from '../../service/accounts/usernames';
import { GameSummary } from '../games/game-schemas';
import { ListQuery } from '../games/query-schemas';
import { Rating } from '../ratings/schemas';
import { AccountName, Duration, Instant, Name, QueryBoolean, Rules, userText } from '../values';

export const MAX_EXTERNAL_ID_LENGTH = 255;

const USERNAME_RULE = `${MIN_USERNAME_LENGTH} to ${MAX_USERNAME_LENGTH} letters or digits of any script, _ or -`;
const Username = z
  .string()
  .refine(isUsername, `expected ${USERNAME_RULE}`)
  .describe(`${USERNAME_RULE}.`);

const Password = userText(MAX_PASSWORD_LENGTH);
const NewPassword = Password.refine(
  (text) => [...text].length >= MIN_PASSWORD_LENGTH,
  `expected at least ${MIN_PASSWORD_LENGTH} characters`,
).meta({ minLength: MIN_PASSWORD_LENGTH, maxLength: MAX_PASSWORD_LENGTH });

const tokenFields = {
  label: Name.nullish().describe("Tells this token from the account's others, as in `laptop`."),
  expiresInMs: Duration.nullish().describe('Without it, the token lasts until it is revoked.'),
};

export const NewAccount = z
  .strictObject({
    username: Username,
    password: NewPassword.optional(),
    externalId: userText(MAX_EXTERNAL_ID_LENGTH)
      .min(1)
      .optional()
      .describe("For the admin, in place of a password: a site's own id of its user."),
    bot: z.boolean().default(false).describe('Bots are paired only with bots.'),
    ...tokenFields,
  })
  .refine(({ password, externalId }) => (password === undefined) !== (externalId === undefined), {
    path: ['password'],
    error: 'expected either a password or, with the admin token, an externalId',
  })
  .meta({ id: 'NewAccount', examples: [{ username: 'Mei', password: 'five in a long row' }] });

export const Credentials = z
  .strictObject({ username: AccountName, password: Password, ...tokenFields })
  .meta({ id: 'Credentials', examples: [{ username: 'Mei', password: 'five in a long row' }] });

export const NewToken = z
  .strictObject(tokenFields)
  .meta({ id: 'NewToken', examples: [{ label: 'browser', expiresInMs: 3_600_000 }] });

export const PasswordReset = z
  .strictObject({ password: NewPassword })
  .meta({ id: 'PasswordReset', examples: [{ password: 'an open four wins' }] });

export const PasswordChange = z.strictObject({ current: Password, password: NewPassword }).meta({
  id: 'PasswordChange',
  examples: [{ current: 'five in a long row', password: 'an open four wins' }],
});

export const OwnGamesQuery = ListQuery.extend({
  myTurn: QueryBoolean.default(false).describe('Keeps the games in play in which it is your turn.'),
  imported: QueryBoolean.default(false).describe(
    'Lists the games that you imported, in place of those in which you have a seat.',
  ),
});

export const Account = z
  .object({
    username: z.string(),
    bot: z.boolean(),
    createdAt: Instant,
    ratings: z.partialRecord(Rules, Rating).describe('For each rule set that it has played rated.'),
    externalId: z.string().optional().describe('Shown to the admin alone.'),
  })
  .meta({ id: 'Account' });

export const SignedIn = z
  .object({ account: Account, token: z.string().describe('Shown here alone.') })
  .meta({ id: 'SignedIn' });

export const TokenInfo = z
  .object({
    id: z.string(),
    label: z.string().nullable(),
    createdAt: Instant,
    expiresAt: Instant.nullable(),
    current: z.boolean().describe('Whether this request was sent with it.'),
  })
  .meta({ id: 'TokenInfo' });

export const AccountStreamMessage = z
  .object({ games: z.array(GameSummary), serverTime: z.int() })
  .meta({
    id: 'AccountStreamMessage',
    description: "The `data` of each unnamed message of an account's stream.",
  });
