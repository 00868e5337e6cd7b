import type { Outcome } from '../../service/games/play';
import type { Call, Context } from '../route';
import { type SeatSecrets, sendOutcome } from './send-game';

/** Waits for the computer's reply if one is due, and sends the game. */
export async function answer(
  { req, res, query }: Call<{ wait: boolean }>,
  { service, openResponses }: Context,
  outcome: Outcome,
  secrets?: SeatSecrets,
): Promise<void> {
  const game = query.wait
    ? await service.queries.afterComputer(outcome.game, () => openResponses.track(res))
    : outcome.game;
  sendOutcome(req, res, { game, isReplayed: outcome.isReplayed }, secrets);
}
