/** Sends the arbiter's result for a board, after asking if it ends a game or replaces another result. */
import type { Arbiter, ResultEntry } from '../api/arbiter';
import type { BoardResult, TournamentBoard } from '../api/tournaments';
import { confirm, notify } from '../notices';
import { t } from '../text/language';
import { describeScore } from './describe';
import type { LiveTournament } from './live-tournament';

const SLOW_MS = 3000;

const placeOf = (round: number, { number }: TournamentBoard): string => `${round} ${number}`;

export const isSending = (live: LiveTournament, round: number, board: TournamentBoard): boolean =>
  live.sending.has(placeOf(round, board));

function resultOf({ result, winner }: ResultEntry, board: TournamentBoard): BoardResult | null {
  if (winner) return winner === board.player1 ? '1-0' : '0-1';
  return result ?? null;
}

/** The board as it is now, since its game may have ended while a dialog was open. */
function latestOf(live: LiveTournament, round: number, board: TournamentBoard): TournamentBoard {
  const shown = [live.state.round, live.round].find((each) => each?.number === round);
  return shown?.boards[board.number - 1] ?? board;
}

/** `outcome` is the entry in words. Gives false if the arbiter has thought better of it. */
export async function enterResult(
  live: LiveTournament,
  arbiter: Arbiter,
  round: number,
  board: TournamentBoard,
  entry: ResultEntry,
  outcome: string,
): Promise<boolean> {
  const { result, player1, player2 } = latestOf(live, round, board);
  const words = t.tournaments.results;
  const earlier = live.sending.get(placeOf(round, board));
  // A retry of the earlier result could otherwise arrive after this one.
  if (earlier) {
    notify(...words.unsent(earlier));
    return false;
  }
  const isSamePair = player1 === board.player1 && player2 === board.player2;
  if (!isSamePair || result === resultOf(entry, board)) return true;

  if (result || live.tournament.venue === 'online') {
    const isSure = await (result
      ? confirm(words.confirmChange(describeScore(result), outcome), words.change, live.signal)
      : confirm(words.confirmEnd(outcome), words.end, live.signal));
    if (!isSure) return false;
    if (latestOf(live, round, board).result !== result)
      return enterResult(live, arbiter, round, board, entry, outcome);
  }

  await whileSending(live, placeOf(round, board), outcome, () =>
    arbiter.setResult(round, board.number, entry),
  );
  return true;
}

/** Until the server confirms the result, the arbiter is warned against leaving the page. */
async function whileSending(
  live: LiveTournament,
  place: string,
  outcome: string,
  send: () => Promise<unknown>,
): Promise<void> {
  const warnOfLeaving = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', warnOfLeaving);
  const slow = setTimeout(() => notify(...t.tournaments.results.unsent(outcome)), SLOW_MS);
  live.sending.set(place, outcome);
  live.onChange();
  try {
    await live.change(send);
  } finally {
    clearTimeout(slow);
    removeEventListener('beforeunload', warnOfLeaving);
    live.sending.delete(place);
    live.onChange();
  }
}
