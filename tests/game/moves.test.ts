import { replay } from '../../src/game/evolve';
import { BASE_SETTINGS } from '../../src/game/settings';
import { startGame } from '../../src/game/start';
import { viewEvents, viewPosition } from '../../src/game/view';
import { by, given, move, VACANT } from './scenario';

const FOUR_EACH = 'd8 a1 e8 a2 f8 a3 g8 a4';
const SIX_AT_G8 = 'd8 a1 e8 a3 f8 a5 h8 a7 i8 a9';
const THREES_AT_H8 = 'g8 a1 i8 a3 h7 a5 h9 a7';

describe('a move', () => {
  test('is numbered, dated and placed, and hands over the turn', () => {
    const first = given({}).when(move('a15', { at: 7 }));
    first.thenEvent({ type: 'move', point: 'a15', version: 1, player: 'player1', at: 7 });
    first.thenGame({
      moves: [{ number: 1, color: 'black', point: 'a15', row: 1, col: 1 }],
      board: ['X..............', ...Array(14).fill('.'.repeat(15))],
      turn: { player: 'player2', color: 'white', actions: ['move', 'pass'] },
      updatedAt: '1970-01-01T00:00:00.007Z',
    });
  });

  test('given by row and column is stored in notation', () => {
    given({ size: 26 })
      .when({ type: 'move', point: { row: 1, col: 26 } })
      .thenEvent({ point: 'z26' });
  });

  test.each([
    ['h8', 'occupied', 'h8 already holds a black stone'],
    ['p1', 'out_of_bounds', 'from a1 to o15'],
    ['a16', 'out_of_bounds', 'a16 is off the board'],
    ['a0', 'out_of_bounds', 'a0 is off the board'],
    [{ row: 0, col: 3 }, 'out_of_bounds', 'both run from 1 to 15'],
  ])('on %j is refused as %s', (point, code, detail) => {
    given({}, 'h8').when({ type: 'move', point }).thenRefused(code, detail);
  });

  test('out of turn is refused before its point is looked at', () => {
    given({}, 'h8')
      .when(move('h8', { player: 'player1' }))
      .thenRefused('not_your_turn', 'player2 is to place a white stone or pass');
  });

  test('is never dated before the event that it follows', () => {
    given({}, move('h8', { at: 500 }))
      .when(move('h9', { at: 400 }))
      .thenEvent({ at: 500 });
  });
});

describe('the end', () => {
  test('five in a row wins, and the event carries the result', () => {
    const line = ['d8', 'e8', 'f8', 'g8', 'h8'];
    const result = { winner: 'black', player: 'player1', reason: 'five', line };
    const last = given({}, FOUR_EACH).when('h8');
    last.thenEvent({ result });
    last.thenGame({ status: 'finished', turn: null, result });
  });

  test.each([
    ['freestyle', 'finished'],
    ['standard', 'playing'],
    ['caro', 'playing'],
  ])('six in a row leaves a %s game %s', (rules, status) => {
    given({ rules }, SIX_AT_G8).when('g8').thenGame({ status });
  });

  test.each([
    ['standard', 'finished'],
    ['caro', 'playing'],
  ])('five blocked at both ends leaves a %s game %s', (rules, status) => {
    given({ rules }, 'd8 c8 e8 i8 f8 a1 g8 a3').when('h8').thenGame({ status });
  });

  test('two passes in a row draw, and two apart do not', () => {
    given({}, 'h8 pass')
      .when('pass')
      .thenGame({ result: { winner: null, player: null, reason: 'double_pass', line: [] } });
    given({}, 'pass h8').when('pass').thenGame({ status: 'playing' });
  });

  test('a full board draws', () => {
    given({ size: 5 }, 'a5 c5 b5 d5 e5 a4 c4 b4 d4 e4 a3 c3 b3 d3 e3 a2 c2 b2 d2 e2 a1 c1 b1 d1')
      .when('e1')
      .thenGame({ result: { winner: null, reason: 'board_full' } });
  });

  test('a five on the last free point wins', () => {
    given({ size: 5 }, 'a5 c5 b5 d5 e5 a4 c4 b4 d4 e4 a3 c3 b3 d3 c2 e3 a1 a2 b1 b2 c1 d2 d1 e2')
      .when('e1')
      .thenGame({ result: { winner: 'black', reason: 'five' } });
  });

  test('a seat may resign out of turn', () => {
    given({}, 'h8')
      .when(by('player1', 'resign'))
      .thenGame({ result: { winner: 'white', player: 'player2', reason: 'resignation' } });
  });

  test("a record's stated ending is taken as it is", () => {
    given({}, 'h8')
      .when(by('player1', 'end', { winner: 'white', reason: 'recorded' }))
      .thenGame({ result: { winner: 'white', player: 'player2', reason: 'recorded' } });
  });

  test.each(['pass', 'resign', 'abort', 'offer_draw', 'undo', 'join', 'timeout'])(
    'a finished game refuses %s',
    (type) => {
      given({ takebacks: true }, FOUR_EACH, 'h8')
        .when(by('player1', type))
        .thenRefused('game_over', 'Black wins with five in a row');
    },
  );
});

describe('Renju', () => {
  test.each([
    [THREES_AT_H8, 'h8', 'double_three'],
    ['e8 a1 g8 a3 i8 a5 k8 a7', 'h8', 'double_four'],
    [SIX_AT_G8, 'g8', 'overline'],
  ])('after %s, Black may not play %s: %s', (moves, point, reason) => {
    const game = given({ rules: 'renju' }, moves);
    game.when(point).thenRefused('forbidden_move', `${point} is forbidden`, { reason });
    expect(game.view().forbidden).toContainEqual(expect.objectContaining({ point, reason }));
  });

  test('White has no forbidden points, and wins with six', () => {
    const game = given({ rules: 'renju' }, 'o15', SIX_AT_G8);
    expect(game.view().forbidden).toEqual([]);
    game.when('g8').thenGame({ result: { winner: 'white', reason: 'five' } });
  });

  test('with onForbidden "lose" the points are hidden, and the stone is played and loses', () => {
    const game = given({ rules: 'renju', onForbidden: 'lose' }, THREES_AT_H8);
    expect(game.view().forbidden).toBeNull();
    game.when('h8').thenGame({
      moveCount: 9,
      result: { winner: 'white', player: 'player2', reason: 'forbidden_move', line: [] },
    });
    expect(viewPosition(game.and('h8').game, 8).forbidden).toEqual([
      { point: 'h8', row: 8, col: 8, reason: 'double_three' },
    ]);
  });

  test('a lenient referee lets play run past a forbidden stone', () => {
    given({ rules: 'renju' }, THREES_AT_H8)
      .when('h8', { forbiddenStones: true })
      .thenGame({ status: 'playing', moveCount: 9 });
  });

  test('nobody passes in the first three moves', () => {
    given({ rules: 'renju' }, 'h8 h9').when('pass').thenRefused('action_not_allowed');
    given({ rules: 'renju' }, 'h8 h9 i9').when('pass').thenEvent({ type: 'pass' });
  });

  test('three stones name the opening', () => {
    expect(given({ rules: 'renju' }, 'h8 h9').view().openingName).toBeNull();
    expect(given({ rules: 'renju' }, 'h8 h9 i9 a1').view().openingName).toEqual({
      code: 'D4',
      name: 'Kagetsu',
      zh: '花月',
      ja: '花月',
    });
  });
});

describe('replay', () => {
  test('trusts stored events, so a later rule cannot rewrite an old game', () => {
    const { events } = given({ rules: 'freestyle' }, SIX_AT_G8, 'g8').game;
    expect(replay(given({ rules: 'renju' }).game, events).result).toMatchObject({
      winner: 'black',
      reason: 'five',
    });
  });

  test('numbers moves by the line as it stood, across a takeback', () => {
    const { game } = given({ takebacks: true }, 'h8 h9 h10', by('player2', 'undo'), 'pass');
    expect(viewEvents(game, 3)).toMatchObject([
      { version: 4, type: 'undo', removed: 2 },
      { version: 5, type: 'pass', number: 2, color: 'white', point: 'pass', row: null, col: null },
    ]);
  });
});

describe('starting a game', () => {
  const start = (settings, moves = []) =>
    startGame('id', { ...BASE_SETTINGS, ...settings }, moves, 0);

  test('plays its moves as events, even to the end', () => {
    const game = start({}, `${FOUR_EACH} h8`.split(' '));
    expect(game.events).toHaveLength(9);
    expect(game.result.winner).toBe('black');
  });

  test('names the first bad move', () => {
    const { code, facts } = start({ rules: 'renju' }, `${THREES_AT_H8} h8 h8`.split(' '));
    expect([code, facts]).toEqual([
      'forbidden_move',
      { point: 'h8', reason: 'double_three', moveNumber: 9 },
    ]);
  });

  test.each([
    [{ rules: 'renju', size: 19 }, [], 'size'],
    [{ opening: 'pro', size: 19 }, [], 'size'],
    [{ opening: 'long_pro', size: 13 }, [], 'size'],
    [{ opening: 'rif' }, [], 'opening'],
    [{ rules: 'renju', opening: 'swap2' }, [], 'opening'],
    [{ opening: 'swap' }, ['h8'], 'moves'],
    [{ players: { player1: VACANT, player2: VACANT } }, [], 'access'],
  ])('refuses %j with the moves %j, naming %s', (settings, moves, path) => {
    expect(start(settings, moves).facts.errors).toEqual([{ path, message: expect.any(String) }]);
  });
});
