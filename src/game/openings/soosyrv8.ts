import {
  chooseColor,
  declare,
  FOR_RENJU,
  NAMED_OPENING,
  offerFifths,
  place,
  type Protocol,
} from './steps';

export const soosyrv8: Protocol = {
  ...FOR_RENJU,
  summary:
    'A swap after the opening, and another after White places 4 and declares 1 to 8 fifth moves.',
  steps: [
    ...NAMED_OPENING,
    chooseColor('player2'),
    place('white'),
    declare('white', 8),
    chooseColor('other'),
    ...offerFifths('declared'),
  ],
};
