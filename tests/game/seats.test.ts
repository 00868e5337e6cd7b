import { defaultSeat } from '../../src/game/acting-seat';
import { namedSeat } from '../../src/game/game';
import { ANONYMOUS } from '../../src/game/settings';
import { by, choose, COMPUTER, given, VACANT } from './scenario';

const INVITATION = { access: 'tokens', players: { player1: ANONYMOUS, player2: VACANT } };
const ABORTED = { result: { winner: null, player: null, reason: 'aborted' } };

describe('a vacant seat', () => {
  test.each(['pass', 'resign', 'offer_draw'])('holds up %s', (type) => {
    given(INVITATION).when(by('player1', type)).thenRefused('action_not_allowed', 'as player2');
  });

  test('is taken once', () => {
    const join = by('player2', 'join', { name: 'Ren' });
    expect(given(INVITATION).view()).toMatchObject({ status: 'waiting', turn: null });
    given(INVITATION)
      .when(join)
      .thenGame({ status: 'playing', players: { player2: { name: 'Ren', vacant: false } } });
    given(INVITATION, join).when(join).thenRefused('action_not_allowed', 'Both seats are taken');
  });
});

describe('abort', () => {
  test('is not prevented by the moves that a game was created with', () => {
    const game = given({ startingMoves: 2 }, 'h8 h9 a1');
    game.when(by('player2', 'abort')).thenGame(ABORTED);
    game.and('a2').when(by('player2', 'abort')).thenRefused('action_not_allowed', 'too late');
  });

  test.each(['player1', 'player2'])('is open to %s until both seats have moved', (seat) => {
    given({}, 'h8', by('player2', 'offer_draw')).when(by(seat, 'abort')).thenGame(ABORTED);
    given({}, 'h8 pass').when(by(seat, 'abort')).thenRefused('action_not_allowed', 'too late');
  });

  test('counts seats and not stones, and a choice as a move', () => {
    const placed = given({ opening: 'swap' }, 'h8 h9 h10');
    placed.when(by('player2', 'abort')).thenGame(ABORTED);
    placed.and(choose('black')).when(by('player2', 'abort')).thenRefused('action_not_allowed');
  });

  test('does not come back with a takeback', () => {
    given({ takebacks: true }, 'h8 h9', by('player1', 'undo'))
      .when(by('player1', 'abort'))
      .thenRefused('action_not_allowed');
  });

  test('withdraws an invitation, whatever moves it started from', () => {
    given(INVITATION).when(by('player1', 'abort')).thenGame(ABORTED);
    given({ ...INVITATION, startingMoves: 2 }, 'h8 h9')
      .when(by('player1', 'abort'))
      .thenGame(ABORTED);
  });
});

describe('the seat that a request means', () => {
  const moved = given({ takebacks: true, access: 'tokens' }, 'h8 h9 h10');

  test.each([
    ['move', [], 'player2'],
    ['abort', [], 'player2'],
    ['undo', [], 'player1'],
    ['undo', ['pass'], 'player2'],
    ['accept_draw', [by('player2', 'offer_draw')], 'player1'],
    ['decline_draw', [by('player1', 'offer_draw')], 'player2'],
    ['accept_undo', [by('player1', 'undo')], 'player2'],
    ['decline_undo', [by('player2', 'undo')], 'player1'],
  ])('by %s after %j is %s', (type, steps, seat) => {
    expect(defaultSeat(moved.and(...steps).game, type)).toBe(seat);
  });

  test.each(['resign', 'offer_draw'])('by %s must be named between two people', (type) => {
    expect(defaultSeat(moved.game, type).facts.errors[0].path).toBe('player');
  });

  test.each(['move', 'resign', 'offer_draw', 'undo'])('by %s is the human, if alone', (type) => {
    const { game } = given({ players: { player1: COMPUTER, player2: ANONYMOUS } });
    expect(defaultSeat(game, type)).toBe('player2');
  });

  test('follows the protocol and the swap, not the colour of the next stone', () => {
    expect(defaultSeat(given({ opening: 'swap' }, 'h8').game, 'move')).toBe('player1');
    const { game } = given({ opening: 'swap' }, 'h8 h9 h10', choose('black'), 'a1');
    expect(defaultSeat(game, 'undo')).toBe('player1');
    expect(['black', 'white', 'player1'].map((name) => namedSeat(game, name))).toEqual([
      'player2',
      'player1',
      'player1',
    ]);
  });
});

test.each([
  [
    'a waiting game',
    { access: 'tokens', players: { player1: ANONYMOUS, player2: VACANT } },
    ['abort'],
    [],
  ],
  [
    'a game against the computer',
    { players: { player1: ANONYMOUS, player2: COMPUTER } },
    ['resign', 'abort', 'offer_draw'],
    [],
  ],
  [
    'a game between computers',
    { players: { player1: COMPUTER, player2: COMPUTER } },
    ['resign', 'abort'],
    ['resign', 'abort'],
  ],
])('%s says what may be sent for each seat', (_, settings, player1, player2) => {
  expect(given(settings).view().allowedActions).toEqual({ player1, player2 });
});
