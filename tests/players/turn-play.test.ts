import { turnOf } from '../../src/game/turn';
import { OPENINGS, PROTOCOLS } from '../../src/game/openings/protocols';
import { LEVELS } from '../../src/players/levels';
import { chooseIntent } from '../../src/players/turn-play';
import { makePoint } from '../../src/rules/point';
import { by, choose, declare, given, offer } from '../game/scenario';
import { allPoints } from '../rules/positions';
import { searcherOf } from './searchers';

const STRONGEST = LEVELS.at(-1);

function intentIn({ game }, { level = STRONGEST, seat = turnOf(game).player, nodes = 1000 } = {}) {
  return chooseIntent(game, seat, searcherOf(level, { ...game.settings, nodes }));
}

/** The computer takes both seats until move 6. The referee throws at any step that it refuses. */
function finishOpening(start, level = STRONGEST) {
  let scenario = start;
  while (scenario.game.progress.steps.length > 0 || scenario.game.moves.length < 6)
    scenario = scenario.and(intentIn(scenario, { level, nodes: 100 }));
  return scenario.game.events.slice(start.game.events.length).map(({ type }) => type);
}

describe.each([LEVELS[0], STRONGEST])('level $level', (level) => {
  test.each(OPENINGS)('plays both sides of %s', (opening) => {
    const [rules] = PROTOCOLS[opening].rules;
    expect(finishOpening(given({ rules, opening }), level)).toContain('move');
  });
});

describe('it goes on from what a person may choose:', () => {
  const taraguchi = given(
    { rules: 'renju', opening: 'taraguchi10' },
    'h8',
    choose('white'),
    'h9',
    choose('black'),
    'h7',
    choose('white'),
    'k11',
  );

  test.each([5, 6, 26])('swap2 on size %i', (size) => {
    expect(finishOpening(given({ opening: 'swap2', size }))).toContain('choose_color');
  });

  test('two more stones in swap2', () => {
    const start = given({ opening: 'swap2' }, 'a1 h8 o15', { type: 'place_two' });
    expect(finishOpening(start)).toEqual(['move', 'move', 'choose_color', 'move']);
  });

  test('twelve fifths in a symmetric position', () => {
    const start = given(
      { rules: 'renju', opening: 'yamaguchi' },
      'h8 h9 h7',
      declare(12),
      choose('white'),
      'h6',
    );
    expect(finishOpening(start)).toEqual(['offer', 'select', 'move']);
  });

  test('a swap at the fifth stone of taraguchi10', () => {
    expect(finishOpening(taraguchi.and(choose('white')))).toEqual(['move', 'choose_color', 'move']);
  });

  test('ten fifths in taraguchi10', () => {
    const start = taraguchi.and(offer('a1 a2 a3 a4 a5 a6 a7 a8 a9 a10'));
    expect(finishOpening(start)).toEqual(['select', 'move']);
  });
});

test.each([
  ['black', 'h8 a1 h9'],
  ['white', 'a1 h8 o15'],
])('it takes %s after %s', (color, stones) => {
  expect(intentIn(given({ opening: 'swap' }, stones))).toEqual(choose(color));
});

test('it selects the fifth that is worst for Black', () => {
  const start = given({ rules: 'renju', opening: 'rif' }, 'h8 h9 i9', choose('white'), 'a15');
  expect(intentIn(start.and(offer('i8 o1')))).toEqual({ type: 'select', point: 'o1' });
});

describe('a draw offer', () => {
  /** Forty stones at the top and bottom edges, in pairs that make no threat. */
  const late = allPoints(15)
    .filter(({ row, col }) => [1, 2, 14, 15].includes(row) && col <= 10)
    .map((point) => makePoint(point, 15))
    .join(' ');
  const answer = (moves, asker) =>
    intentIn(given({}, moves, by(asker, 'offer_draw')), {
      seat: asker === 'player1' ? 'player2' : 'player1',
    }).type;

  test('is declined early, however bad the position', () => {
    expect(answer('h8 a1 i8 a15 j8 o1', 'player1')).toBe('decline_draw');
  });

  test.each([
    ['its own', `${late} h8 o5 i8 o11 j8 a8 k8`],
    ["the other's", `${late} h8 o5 i8 o11 j8 a8`],
  ])('late in the game is taken by the loser alone, with the loser on %s turn', (_, moves) => {
    expect(answer(moves, 'player1')).toBe('accept_draw');
    expect(answer(moves, 'player2')).toBe('decline_draw');
  });
});
