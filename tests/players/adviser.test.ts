import { advise } from '../../src/players/adviser';
import { choose, given, offer } from '../game/scenario';

/** Every search stops at its first look at the clock after 5,000 nodes, so time has no say. */
function hintIn({ game }, lines = 1) {
  let asked = 0;
  return advise({ game, lines, timeMs: Infinity }, () => ++asked % 20 === 0);
}

test("at a selection the lines are White's choices, the best first", () => {
  const start = given({ rules: 'renju', opening: 'rif' }, 'h8 h9 i9', choose('white'), 'a15');
  const { advice, lines, forcedWin } = hintIn(start.and(offer('i8 o1')), 3);
  expect([advice, forcedWin]).toEqual([{ type: 'select', point: 'o1' }, null]);
  expect(lines.map(({ point }) => point)).toEqual(['o1', 'i8']);
  expect(lines[0].winProbability).toBeLessThanOrEqual(lines[1].winProbability);
});

test.each([
  ['black', 'h8 a1 h9'],
  ['white', 'a1 h8 o15'],
])('it advises %s after %s', (color, stones) => {
  expect(hintIn(given({ opening: 'swap' }, stones)).advice).toEqual(choose(color));
});

describe('where Black is far ahead', () => {
  const start = given({ opening: 'swap2' }, 'h8 a1 i8', { type: 'place_two' }, 'o15');

  test('it neither builds nor claims a win that the other seat would take', () => {
    const { advice, lines, forcedWin } = hintIn(start, 3);
    expect([forcedWin, lines[0].point]).toEqual([null, advice.move]);
    expect(['f8', 'g8', 'j8', 'k8']).not.toContain(advice.move);
  });

  test('it claims no win before Black has to offer its fifths', () => {
    const rif = given({ rules: 'renju', opening: 'rif' }, 'h8 g7 i8', choose('white'), 'a15');
    const { advice, forcedWin } = hintIn(rif);
    expect([advice.type, forcedWin]).toEqual(['offer', null]);
  });
});
