import { OFFER_EXPIRES_IN_MS } from '../../game/rematch';
import { MIN_RATED_SIZE } from '../../game/settings';
import {
  MAX_PASSWORD_LENGTH,
  MAX_QUEUED_PASSWORDS,
  MAX_QUEUED_PASSWORDS_PER_CLIENT,
  MIN_PASSWORD_LENGTH,
} from '../../service/accounts/passwords';
import { ATTEMPT_RULES } from '../../service/accounts/sign-in';
import { MAX_USERNAME_LENGTH, MIN_USERNAME_LENGTH } from '../../service/accounts/usernames';
import { PAIRING_EXPIRES_IN_MS } from '../../service/games/pairings';
import type { ServerPolicy } from '../../service/games/visibility';
import { MAX_TOKENS_PER_ACCOUNT, PROVISIONAL_DEVIATION } from '../../service/published';
import { MAX_EXTERNAL_ID_LENGTH } from './schemas';

/** The accounts' part of the limits in `GET /rules`. A limit that is off is 0. */
export const accountLimits = ({ limitsRates }: ServerPolicy): Record<string, number> => ({
  minUsernameLength: MIN_USERNAME_LENGTH,
  usernameLength: MAX_USERNAME_LENGTH,
  minPasswordLength: MIN_PASSWORD_LENGTH,
  passwordLength: MAX_PASSWORD_LENGTH,
  externalIdLength: MAX_EXTERNAL_ID_LENGTH,
  tokensPerAccount: MAX_TOKENS_PER_ACCOUNT,
  signInWindowMs: ATTEMPT_RULES.wrongPasswords.windowMs,
  wrongPasswordsPerName: ATTEMPT_RULES.wrongPasswords.limit,
  failedSignInsPerClient: limitsRates ? ATTEMPT_RULES.failures.limit : 0,
  signUpsPerClient: limitsRates ? ATTEMPT_RULES.signUps.limit : 0,
  queuedPasswords: MAX_QUEUED_PASSWORDS,
  queuedPasswordsPerClient: MAX_QUEUED_PASSWORDS_PER_CLIENT,
  challengeMs: OFFER_EXPIRES_IN_MS,
  pairingMs: PAIRING_EXPIRES_IN_MS,
  minRatedSize: MIN_RATED_SIZE,
  provisionalDeviation: PROVISIONAL_DEVIATION,
});
