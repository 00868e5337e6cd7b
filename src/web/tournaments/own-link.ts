/** Takes up the token in an entrant's or the arbiter's link. */
import { isRefusal, Refused } from '../api/request';
import { keepOf, keptOf } from '../api/tournament-memory';
import { readEntrantOf } from '../api/tournaments';
import { places, presentQuery } from '../places';

/** Anything else could not be sent in a header. */
const TOKEN = /^[!-~]+$/;

/** Gives false if the link's token, or the entrant's that was kept, does not work. */
export async function checkTokens(id: string, signal: AbortSignal): Promise<boolean> {
  const query = presentQuery();
  const given = query.get('entrant') ?? query.get('arbiter');
  const kept = keptOf(id).entrant?.token;
  const token = given ?? kept;
  if (token === undefined) return true;
  const isValid = TOKEN.test(token) && (await keepRole(id, token, signal));
  signal.throwIfAborted();
  if (!isValid && token === kept) keepOf(id, { entrant: undefined });
  if (given === null) return isValid;
  // Whoever opens their link wants their game, even if they have been there before.
  keepOf(id, { seenGame: undefined });
  // The address can now be passed on without giving the role away.
  history.replaceState(history.state, '', places.tournament(id));
  return isValid;
}

async function keepRole(id: string, token: string, signal: AbortSignal): Promise<boolean> {
  try {
    const entrant = await readEntrantOf(id, token, signal);
    keepOf(id, { entrant: { id: entrant.id, token } });
  } catch (error) {
    if (isRefusal(error, 'invalid_token')) return false;
    if (!(error instanceof Refused && error.problem.kind === 'not_entrant')) throw error;
    // The server knows the token, and it is no entrant's.
    keepOf(id, { arbiter: token });
  }
  return true;
}
