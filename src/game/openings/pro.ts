import { STANDARD_SIZE } from '../../rules/rule-set';
import { FOR_GOMOKU, place, type Protocol } from './steps';

const thirdStoneOutside = (outside: number): Protocol => ({
  ...FOR_GOMOKU,
  onlySize: STANDARD_SIZE,
  summary: `Black starts in the centre and places stone 3 outside the central ${outside}x${outside} square.`,
  steps: [place('black', { inside: 1 }), place('white'), place('black', { outside })],
});

export const pro = thirdStoneOutside(5);
export const longPro = thirdStoneOutside(7);
