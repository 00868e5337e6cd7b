import { chooseColor, either, FOR_RENJU, offerFifths, place, type Protocol } from './steps';

export const taraguchi10: Protocol = {
  ...FOR_RENJU,
  summary:
    'A swap after each of five stones in growing squares, or ten fifth moves after the fourth.',
  steps: [
    place('black', { inside: 1 }),
    chooseColor('other'),
    place('white', { inside: 3 }),
    chooseColor('other'),
    place('black', { inside: 5 }),
    chooseColor('other'),
    place('white', { inside: 7 }),
    either(
      [chooseColor('black'), place('black', { inside: 9 }), chooseColor('other')],
      offerFifths(10),
    ),
  ],
};
