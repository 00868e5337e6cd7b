/** Takes an entrant to their game when a round is paired. */
import { forgetGame, ownGameIds, rememberGame, tokensOf } from '../api/memory';
import { session } from '../api/session';
import { keepOf, keptOf } from '../api/tournament-memory';
import { type Entrant, ownEntrant, type Round, type TournamentBoard } from '../api/tournaments';
import { otherSeat, type PairingsMessage, type Seat, SEATS } from '../api/types';
import { followTournament } from '../live/follow';
import type { TournamentEvent } from '../live/messages';
import { ownGames } from '../live/own-games';
import { goTo, places } from '../places';

/** It outlasts its screen, so that the link at the top tells of the entrant's next game on any other. */
let lasting: AbortController | null = null;

export const boardOf = (round: Round | null, { id }: Entrant): TournamentBoard | undefined =>
  round?.boards.find(({ player1, player2 }) => player1 === id || player2 === id);

/** For the tournament's screen and those of its games. It does nothing for a spectator. */
export function escortEntrant(id: string, screen: AbortSignal): void {
  if (screen.aborted || (!session && !keptOf(id).entrant)) return;
  const following = new AbortController();

  function setLasting(isLasting: boolean): void {
    if (isLasting && lasting !== following) lasting?.abort();
    if (isLasting) lasting = following;
    else if (lasting === following) lasting = null;
    if (!isLasting && screen.aborted) following.abort();
  }

  function onState(state: PairingsMessage): void {
    const { venue, status } = state.tournament;
    const entrant = venue === 'online' && status !== 'finished' && ownEntrant(state.tournament);
    setLasting(Boolean(entrant));
    const board = entrant && boardOf(state.round, entrant);
    if (!board || !board.gameId || board.result) return;
    if (!entrant.account)
      takeSeat(id, board.gameId, board.player1 === entrant.id ? 'player1' : 'player2');
    // A tab in the background leaves this to one in front, and hears again when it gets there.
    if (!screen.aborted && !document.hidden) leadOnce(id, board.gameId);
  }

  function hear(event: TournamentEvent): void {
    if (event.type === 'message' || event.type === 'pairings') onState(event);
    if (event.type === 'deleted') setLasting(false);
  }

  screen.addEventListener('abort', () => lasting === following || following.abort());
  followTournament({ id, onlyPairings: true, hear }, following.signal);
}

function takeSeat(id: string, gameId: string, seat: Seat): void {
  const token = keptOf(id).entrant?.token;
  if (tokensOf(gameId)[seat] === token) return;
  // The opponent's link may have been opened in this browser before.
  rememberGame(gameId, { [seat]: token, [otherSeat(seat)]: undefined });
  ownGames.refresh();
}

/** Makes this browser a spectator again, of the tournament and of the entrant's games. */
export function forgetEntrant(id: string): void {
  const token = keptOf(id).entrant?.token;
  keepOf(id, { entrant: undefined });
  for (const gameId of ownGameIds()) {
    const seat = SEATS.find((seat) => token !== undefined && tokensOf(gameId)[seat] === token);
    if (!seat) continue;
    rememberGame(gameId, { [seat]: undefined });
    forgetGame(gameId);
  }
  ownGames.refresh();
}

/** An entrant who has been to their game may leave it, to look at the standings. */
function leadOnce(id: string, gameId: string): void {
  if (keptOf(id).seenGame === gameId) return;
  keepOf(id, { seenGame: gameId });
  if (location.hash !== places.game(gameId)) goTo(places.game(gameId));
}
