import { timeoutOf } from '../../src/game/decide';
import { describeResult } from '../../src/game/describe-result';
import { isForfeit } from '../../src/game/forfeit';
import { nextDeadline } from '../../src/game/game';
import { by, given, move } from './scenario';

const CLOCK = { initialMs: 1000, incrementMs: 0, perMoveMs: null, firstMoveMs: 5000 };
const board = (clock, ...steps) =>
  given({ tournament: 'id', access: 'tokens', clock: { ...CLOCK, ...clock } }, ...steps);
const addTime = (player, ms, at = 0) => by(player, 'add_time', { ms, at });
const afterDeadline = (state) => state.and(timeoutOf(state.game, Infinity)).game;

test('it cannot be aborted', () => {
  board().when(by('player1', 'abort')).thenRefused('action_not_allowed', 'cannot be aborted');
  expect(board().view().allowedActions.player1).toEqual(['resign', 'offer_draw']);
});

describe('a forfeit', () => {
  test('is a missed first move', () => {
    const game = afterDeadline(board());
    expect(game.result).toMatchObject({ player: 'player2', winner: 'white', reason: 'forfeit' });
    expect([game.updatedAt, isForfeit(game)]).toEqual([5000, true]);
  });

  test.each([
    ['did nothing', [], true],
    ['was only given time', [addTime('player2', 10)], true],
    ['offered a draw', [by('player2', 'offer_draw')], false],
    ['moved', ['h9 i8'], false],
  ])('and a loss on time by a player2 who %s', (_, steps, expected) => {
    const game = afterDeadline(board({}, 'h8', ...steps));
    expect([game.result.reason, isForfeit(game)]).toEqual(['timeout', expected]);
  });

  test('does not happen outside a tournament', () => {
    expect(isForfeit(afterDeadline(given({ clock: CLOCK }, 'h8')))).toBe(false);
  });

  test.each([
    [{ reason: 'forfeit' }, true],
    [{ reason: 'arbiter', manner: 'forfeit' }, true],
    [{ reason: 'arbiter' }, false],
    [{ reason: 'recorded', manner: 'forfeit' }, false],
  ])('in an imported game that ended as %j is %s', (result, expected) => {
    expect(isForfeit({ ...given({}).game, result })).toBe(expected);
  });

  test('by both is not described as a draw', () => {
    const result = { winner: null, reason: 'arbiter', manner: 'forfeit' };
    expect(describeResult(result)).toBe("Both forfeit by the arbiter's decision.");
  });
});

describe('added time', () => {
  const deadlineAfter = (clock, ...steps) => nextDeadline(board(clock, ...steps).game);

  test('moves the deadline of the seat on turn, and waits for the other seat', () => {
    expect(deadlineAfter({}, 'h8', addTime('player2', 300, 400))).toBe(1300);
    expect(deadlineAfter({}, 'h8', addTime('player1', 300, 400))).toBe(1000);
    expect(deadlineAfter({}, 'h8', addTime('player1', 300), move('h9', { at: 500 }))).toBe(1800);
  });

  test('gives a late player1 longer for the first move, and starts no clock', () => {
    const state = board({}, addTime('player1', 300), addTime('player2', 70));
    expect([nextDeadline(state.game), state.game.clock.running]).toEqual([5300, null]);
  });

  test('raises the cap on a turn for one turn of that seat', () => {
    const capped = { initialMs: null, perMoveMs: 100 };
    const steps = ['h8', addTime('player2', 30), addTime('player1', 7)];
    expect(deadlineAfter(capped, ...steps)).toBe(130);
    expect(deadlineAfter(capped, ...steps, 'h9')).toBe(107);
    expect(deadlineAfter(capped, ...steps, 'h9 i8')).toBe(100);
    expect(deadlineAfter(capped, ...steps, 'h9 i8 i9')).toBe(100);
  });

  test('lasts through all the stones of an opening turn', () => {
    const clock = { ...CLOCK, initialMs: null, perMoveMs: 100 };
    const opening = given(
      { tournament: 'id', opening: 'swap2', clock },
      addTime('player1', 30),
      'h8',
    );
    expect(nextDeadline(opening.game)).toBe(130);
  });

  test('comes too late once the time is up, and needs a clock', () => {
    board({}, 'h8')
      .when(addTime('player2', 300, 1000))
      .thenRefused('game_over');
    given({}).when(addTime('player2', 300)).thenRefused('action_not_allowed', 'no clock');
  });
});
