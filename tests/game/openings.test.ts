import { canSwap } from '../../src/game/openings/steps';
import { OPENINGS, PROTOCOLS } from '../../src/game/openings/protocols';
import { by, choose, declare, given, move, offer, select } from './scenario';

const TEN = 'a1 b1 c1 d1 e1 f1 g1 h1 i1 j1';
const PLACE_TWO = { type: 'place_two' };

const opened = (opening, ...steps) =>
  given({ opening, rules: PROTOCOLS[opening].rules[0], takebacks: true }, ...steps);

/** A turn in short: the seat, the next stone's colour, the actions, then a zone or a count. */
function tell({ player, color, actions, zone, count }) {
  const limits = [...Object.entries(zone ?? {}).flat(), ...(count ? [`x${count}`] : [])];
  return [player, color, actions.join('|'), ...limits].join(' ');
}

const NAMED_OPENING = [
  ['player1 black move inside 1', 'h8'],
  ['player1 white move inside 3', 'h9'],
  ['player1 black move inside 5', 'j10'],
];
const THREE_STONES = [
  ['player1 black move', 'a1'],
  ['player1 white move', 'o15'],
  ['player1 black move', 'c9'],
];
const TARAGUCHI_FOUR = [
  ['player1 black move inside 1', 'h8'],
  ['player2 white choose_color', choose('black')],
  ['player1 white move inside 3', 'i9'],
  ['player2 black choose_color', choose('black')],
  ['player2 black move inside 5', 'j6'],
  ['player1 white choose_color', choose('black')],
  ['player2 white move inside 7', 'e11'],
];

/** Each script: what is due, what is done about it, and last what is due once play is free. */
const SCRIPTS = [
  ['free', 'from the start', [], 'player1 black move|pass'],
  [
    'rif',
    'without a swap',
    [
      ...NAMED_OPENING,
      ['player2 white choose_color', choose('white')],
      ['player2 white move', 'a1'],
      ['player1 black offer x2', offer('i8 i9')],
      ['player2 black select x2', select('i9')],
    ],
    'player2 white move|pass',
  ],
  [
    'rif',
    'with a swap',
    [
      ...NAMED_OPENING,
      ['player2 white choose_color', choose('black')],
      ['player1 white move', 'a1'],
      ['player2 black offer x2', offer('i8 i9')],
      ['player1 black select x2', select('i8')],
    ],
    'player1 white move|pass',
  ],
  [
    'yamaguchi',
    'with a swap',
    [
      ...NAMED_OPENING,
      ['player1 white declare', declare(3)],
      ['player2 white choose_color x3', choose('black')],
      ['player1 white move x3', 'a1'],
      ['player2 black offer x3', offer('i8 i9 i7')],
      ['player1 black select x3', select('i7')],
    ],
    'player1 white move|pass',
  ],
  [
    'soosyrv8',
    'with two swaps',
    [
      ...NAMED_OPENING,
      ['player2 white choose_color', choose('black')],
      ['player1 white move', 'a1'],
      ['player1 black declare', declare(1)],
      ['player2 black choose_color x1', choose('white')],
      ['player1 black offer x1', offer('i8')],
      ['player2 black select x1', select('i8')],
    ],
    'player2 white move|pass',
  ],
  [
    'soosyrv8',
    'without a swap',
    [
      ...NAMED_OPENING,
      ['player2 white choose_color', choose('white')],
      ['player2 white move', 'a1'],
      ['player2 black declare', declare(2)],
      ['player1 black choose_color x2', choose('black')],
      ['player1 black offer x2', offer('i8 i9')],
      ['player2 black select x2', select('i8')],
    ],
    'player2 white move|pass',
  ],
  [
    'taraguchi10',
    'by ten offers',
    [
      ...TARAGUCHI_FOUR,
      ['player1 black choose_color|offer x10', offer(TEN)],
      ['player2 black select x10', select('j1')],
    ],
    'player2 white move|pass',
  ],
  [
    'taraguchi10',
    'by a fifth stone and a last swap',
    [
      ...TARAGUCHI_FOUR,
      ['player1 black choose_color|offer x10', choose('white')],
      ['player2 black move inside 9', 'l12'],
      ['player1 white choose_color', choose('black')],
    ],
    'player2 white move|pass',
  ],
  [
    'swap',
    'with a swap',
    [...THREE_STONES, ['player2 white choose_color', choose('black')]],
    'player1 white move|pass',
  ],
  [
    'swap2',
    'by a choice at once',
    [...THREE_STONES, ['player2 white choose_color|place_two', choose('white')]],
    'player2 white move|pass',
  ],
  [
    'swap2',
    'by two more stones',
    [
      ...THREE_STONES,
      ['player2 white choose_color|place_two', PLACE_TWO],
      ['player2 white move', 'h8'],
      ['player2 black move', 'h9'],
      ['player1 white choose_color', choose('white')],
    ],
    'player1 white move|pass',
  ],
  ...[
    ['pro', 5, 'k8'],
    ['long_pro', 7, 'l8'],
  ].map(([opening, side, third]) => [
    opening,
    'with a distant third stone',
    [
      ['player1 black move inside 1', 'h8'],
      ['player2 white move', 'a1'],
      [`player1 black move outside ${side}`, third],
    ],
    'player2 white move|pass',
  ]),
];

const stepsOf = (script) => script.map(([, step]) => step);

test('every protocol has a script', () => {
  expect(new Set(SCRIPTS.map(([opening]) => opening))).toEqual(new Set(OPENINGS));
});

test.each(SCRIPTS)('%s runs %s', (opening, _, script, afterwards) => {
  let game = opened(opening);
  for (const [due, step] of script) {
    const { turn } = game.view();
    expect(tell(turn)).toBe(due);
    const other = turn.player === 'player1' ? 'player2' : 'player1';
    const command = typeof step === 'string' ? move(step) : step;
    game.when({ ...command, player: other }).thenRefused('not_your_turn', '', { turn });
    game.when('pass').thenRefused('action_not_allowed', `${turn.player} is to`, { turn });
    game = game.and(step);
    for (const seat of ['player1', 'player2'])
      game.when(by(seat, 'undo')).thenRefused('action_not_allowed', 'no move to take back');
  }
  expect(tell(game.view().turn)).toBe(afterwards);
});

describe('zones', () => {
  test.each([
    ['rif', [], 'h8', 'h9', { inside: 1 }],
    ['rif', ['h8'], 'g7', 'h10', { inside: 3 }],
    ['rif', ['h8 h9'], 'f6', 'e8', { inside: 5 }],
    ['taraguchi10', stepsOf(TARAGUCHI_FOUR.slice(0, 6)), 'k5', 'l8', { inside: 7 }],
    ['taraguchi10', [...stepsOf(TARAGUCHI_FOUR), choose('black')], 'd4', 'h3', { inside: 9 }],
    ['pro', ['h8 h9'], 'h11', 'j10', { outside: 5 }],
    ['long_pro', ['h8 h9'], 'h12', 'k11', { outside: 7 }],
  ])('case %#, %s, has its edge in the right place', (opening, steps, allowed, barred, zone) => {
    const game = opened(opening, ...steps);
    game.when(allowed).thenEvent({ point: allowed });
    game.when(barred).thenRefused('outside_zone', `${barred} is not`, { zone });
  });
});

test('a swap changes colours and no stone, and the result names the seat', () => {
  const before = opened('swap', 'd8 a1 e8');
  before.when(choose('black')).thenGame({
    board: before.view().board,
    players: { player1: { color: 'white' }, player2: { color: 'black' } },
  });
  before
    .and(choose('black'), 'a3 f8 a5 g8 a7')
    .when('h8')
    .thenGame({ result: { winner: 'black', player: 'player2' } });
});

test.each([
  ['yamaguchi', 12, []],
  ['soosyrv8', 8, [choose('white'), 'a1']],
])('%s takes declarations from 1 to %i', (opening, most, steps) => {
  const game = opened(opening, 'h8 h9 j10', ...steps);
  expect(game.view().turn.maxCount).toBe(most);
  for (const count of [1, most]) game.when(declare(count)).thenGame({ turn: { count } });
  for (const count of [0, most + 1])
    game.when(declare(count)).thenRefused('action_not_allowed', `declare 1 to ${most}`);
});

describe('fifth moves', () => {
  const symmetric = opened('rif', 'h8 h9 h7', choose('white'), 'h6');

  test.each([
    ['i8', 'action_not_allowed', 'offer 2 fifth moves'],
    ['i8 i9 i10', 'action_not_allowed', 'offer 2 fifth moves'],
    ['i8 h8', 'occupied', 'h8'],
    ['i8 p8', 'out_of_bounds', 'p8'],
    ['i8 i8', 'symmetric_offer', 'i8 is offered twice'],
  ])('the offer %s is refused as %s', (points, code, detail) => {
    symmetric.when(offer(points)).thenRefused(code, detail);
  });

  test.each(['g8', 'i7', 'g7'])('after h8 h9 h7 h6, %s is the same offer as i8', (twin) => {
    const both = offer(`i8 ${twin}`);
    symmetric.when(both).thenRefused('symmetric_offer', 'by symmetry', { points: ['i8', twin] });
    symmetric.when(both, { symmetricOffers: true }).thenEvent(both);
  });

  test('a fourth stone that breaks the symmetry frees the mirrored offer', () => {
    opened('rif', 'h8 h9 h7', choose('white'), 'i6')
      .when(offer('i8 g8'))
      .thenGame({ turn: { offers: ['i8', 'g8'] }, moveCount: 4 });
  });

  test('the selected offer alone becomes a stone, and it is black', () => {
    const offered = symmetric.and(offer('i8 i9'));
    offered.when(select('j8')).thenRefused('action_not_allowed', 'select one of i8, i9');
    offered.when('i8').thenRefused('action_not_allowed', 'select one of i8, i9');
    const { moves, board, turn } = offered.and(select('i9')).view();
    expect(moves[4]).toMatchObject({ number: 5, color: 'black', point: 'i9' });
    expect(board.slice(6, 8)).toEqual(['.......OX......', '.......X.......']);
    expect(turn).toMatchObject({ count: null, offers: [] });
  });

  test('a takeback reaches move 6, and not the selected fifth', () => {
    const game = symmetric.and(offer('i8 i9'), select('i9'), 'a1');
    game.when(by('player1', 'undo')).thenRefused('action_not_allowed', 'opening protocol');
    game.when(by('player2', 'undo')).thenGame({ moveCount: 5, turn: { player: 'player2' } });
  });
});

test('only the free and the two Pro openings have no swap', () => {
  const names = Object.keys(PROTOCOLS).filter((name) => !canSwap(PROTOCOLS[name].steps));
  expect(names).toEqual(['free', 'pro', 'long_pro']);
});
