import {
  chooseColor,
  either,
  FOR_GOMOKU,
  place,
  placeTwo,
  type Protocol,
  THREE_STONES,
} from './steps';

export const swap: Protocol = {
  ...FOR_GOMOKU,
  summary: 'player1 places three stones, and player2 chooses a colour.',
  steps: [...THREE_STONES, chooseColor('player2')],
};

export const swap2: Protocol = {
  ...FOR_GOMOKU,
  summary: 'As swap, but player2 may instead add two stones and leave the choice to player1.',
  steps: [
    ...THREE_STONES,
    either(
      [chooseColor('player2')],
      [placeTwo('player2'), place('player2'), place('player2'), chooseColor('player1')],
    ),
  ],
};
