/** Where a visitor can go on from a finished game, and the files that they can take away. */
import { fileAddress } from '../api/reading';
import type { Game, Puzzle } from '../api/types';
import { type Child, html } from '../dom';
import { places } from '../places';
import { t } from '../text/language';
import { backToTournament } from '../tournaments/links';
import type { Replay } from './replay';

export function onwardLinks(game: Game, replay: Replay, isReviewed: boolean): Child[] {
  const { id, rules, size } = game;
  const { branch, number } = replay;
  const played = game.moves.map(({ point }) => point);
  // The analysis board also gets the moves that follow, so that they can be stepped through there.
  const position = branch
    ? {
        moves: [...played.slice(0, branch.after), ...branch.line.points],
        shown: branch.after + branch.line.shown,
      }
    : { moves: played, shown: number };
  const analysis = places.analysis({ rules, size, gameId: id, ...position });
  const { record, reviewed, picture, animation } = t.review.files;
  const file = (name: string, label: string, target?: '_blank'): HTMLElement =>
    html('a', { href: fileAddress(id, name), target }, label);
  return [
    game.tournament && backToTournament(game.tournament, 'button'),
    html('a', { class: 'button', href: analysis }, t.review.analyse),
    html(
      'small',
      { class: 'files' },
      file('export?format=sgf', record),
      // Before there is a review, this link would start one, and cannot carry the server's key.
      isReviewed && file('export?format=sgf&review=true', reviewed),
      file(`board.png?move=${number}`, picture(number), '_blank'),
      file('board.gif', animation, '_blank'),
    ),
  ];
}

export const puzzleLink = ({ id, moves, toMove }: Puzzle): HTMLElement =>
  html(
    'a',
    { class: 'button', href: places.puzzle(id) },
    t.review.puzzle(moves.length + 1, t.colors[toMove]),
  );
