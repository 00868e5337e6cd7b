import { movesOf, pointsOf } from '../rules/positions';

/** A picture from notation, with nothing in it but what the test names. */
export const pictureOf = ({
  size = 15,
  moves = '',
  forbidden = '',
  winningStones = '',
  offers = '',
  black = null,
  white = null,
  caption = 'Black to move.',
}) => ({
  size,
  moves: movesOf(moves, size),
  forbidden: pointsOf(forbidden, size),
  winningStones: pointsOf(winningStones, size),
  offers: pointsOf(offers, size),
  names: { black, white },
  caption,
});

export const SIZES = Array.from({ length: 22 }, (_, index) => index + 5);

export const SCRIPTS = [
  'Zoë',
  '花月',
  '이세돌',
  'Нгуен',
  'محمد',
  'می\u200cروم',
  'שרה',
  'खिलाड़ी',
  '👩\u200d👩\u200d👧',
];
