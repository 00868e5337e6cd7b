/** A tournament's facts in the visitor's language. */
import type { BoardResult, TournamentSummary } from '../api/tournaments';
import type { Game, Seat } from '../api/types';
import { describeSettings, nameInSentence } from '../text/describe';
import { t } from '../text/language';

const SCORES: Record<BoardResult, string> = {
  '1-0': '1–0',
  '0-1': '0–1',
  '1/2-1/2': '½–½',
  '+-': '+ −',
  '-+': '− +',
  '--': '− −',
};

export const describeScore = (result: BoardResult): string => SCORES[result];

export const isForfeit = (result: BoardResult): boolean => !/\d/.test(result);

export function winnerOf(result: BoardResult | null): Seat | null {
  if (result === '1-0' || result === '+-') return 'player1';
  return result === '0-1' || result === '-+' ? 'player2' : null;
}

/** Null if the board gives both players the points that the game did. */
export function describeOverruling(game: Game, board: BoardResult): string | null {
  const {
    results: words,
    game: { overruled },
  } = t.tournaments;
  const winner = winnerOf(board);
  const isSameWinner = winner === game.result?.player;
  if (winner) {
    const wins = isForfeit(board) ? words.winsByForfeit : words.wins;
    return isSameWinner ? null : overruled(wins(nameInSentence(game, winner)));
  }
  if (isSameWinner && isForfeit(board) === (game.result?.manner === 'forfeit')) return null;
  return overruled(isForfeit(board) ? t.result.bothForfeit : t.result.draw);
}

/** As players write them: `2½`. */
export const describePoints = (points: number): string =>
  Number.isInteger(points) ? `${points}` : `${Math.floor(points) || ''}½`;

export function describeStage({ status, round, rounds }: TournamentSummary): string {
  const { stages } = t.tournaments;
  return status === 'playing' ? stages.playing(round, rounds ?? round) : stages[status];
}

export function describeFormat({ system, cycles, rounds, venue, game }: TournamentSummary): string {
  const words = t.tournaments;
  return [
    cycles === 2 ? words.doubleRoundRobin : words.systems[system],
    rounds && words.rounds(rounds),
    words.venues[venue],
    describeSettings(game),
  ]
    .filter(Boolean)
    .join(' · ');
}
