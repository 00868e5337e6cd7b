import { chooseColor, FOR_RENJU, NAMED_OPENING, offerFifths, place, type Protocol } from './steps';

export const rif: Protocol = {
  ...FOR_RENJU,
  summary: 'player1 places an opening, player2 may swap, and Black offers two fifth moves.',
  steps: [...NAMED_OPENING, chooseColor('player2'), place('white'), ...offerFifths(2)],
};
