import {
  chooseColor,
  declare,
  FOR_RENJU,
  NAMED_OPENING,
  offerFifths,
  place,
  type Protocol,
} from './steps';

export const yamaguchi: Protocol = {
  ...FOR_RENJU,
  summary: 'player1 places an opening and declares 1 to 12 fifth moves; player2 may swap.',
  steps: [
    ...NAMED_OPENING,
    declare('player1', 12),
    chooseColor('player2'),
    place('white'),
    ...offerFifths('declared'),
  ],
};
