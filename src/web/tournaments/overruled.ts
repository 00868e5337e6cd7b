/** Tells whoever looks at a finished game that the arbiter has given its board another result. */
import { readRound } from '../api/tournaments';
import type { Game } from '../api/types';
import { html, setText } from '../dom';
import { describeOverruling } from './describe';

/** Null unless the game is a tournament's, and is over. The line stays hidden if the board agrees. */
export function overruledLine(game: Game, signal: AbortSignal): HTMLElement | null {
  if (!game.tournament || !game.result) return null;
  const line = html('p', { role: 'status', hidden: true });
  readRound(game.tournament, Number(game.info.round), signal).then(
    ({ boards }) => {
      const result = boards.find(({ gameId }) => gameId === game.id)?.result;
      const sentence = result && describeOverruling(game, result);
      setText(line, sentence ?? '');
      line.hidden = !sentence;
    },
    // A game outlasts its tournament, and can be shown without this line.
    () => {},
  );
  return line;
}
