import { MAX_EVENTS_FOR_PROPOSALS } from '../../src/game/judge-proposal';
import { ANONYMOUS } from '../../src/game/settings';
import { by, COMPUTER, given } from './scenario';

const REFUSED = 'action_not_allowed';

describe('a draw', () => {
  const offered = given({}, 'h8 h9', by('player1', 'offer_draw'));

  test('is pending once offered, and leaves the turn where it was', () => {
    expect(offered.view()).toMatchObject({
      version: 3,
      pending: { draw: 'player1' },
      turn: { player: 'player1' },
    });
  });

  test.each(['accept_draw', 'offer_draw'])('is agreed by %s from the other seat', (type) => {
    offered.when(by('player2', type)).thenGame({
      result: { winner: null, player: null, reason: 'agreement' },
      pending: { draw: null },
    });
  });

  test.each(['accept_draw', 'decline_draw'])('takes %s only from the seat asked', (type) => {
    offered.when(by('player1', type)).thenRefused(REFUSED, 'no draw offer');
    given({}, 'h8').when(by('player2', type)).thenRefused(REFUSED, 'no draw offer');
  });

  test.each(['h10', 'pass'])("outlasts the asker's %s, and lapses when the other moves", (own) => {
    offered.when(own).thenGame({ pending: { draw: 'player1' } });
    offered.and(own, 'a1').when(by('player2', 'accept_draw')).thenRefused(REFUSED);
  });

  test('is offered once by each seat between moves', () => {
    offered.when(by('player1', 'offer_draw')).thenRefused(REFUSED, 'already');
    const declined = offered.and(by('player2', 'decline_draw'));
    expect(declined.view().pending.draw).toBeNull();
    declined.when(by('player1', 'offer_draw')).thenRefused(REFUSED, 'after the next move');
    declined.when(by('player2', 'offer_draw')).thenGame({ pending: { draw: 'player2' } });
    declined
      .and('a1')
      .when(by('player1', 'offer_draw'))
      .thenGame({ pending: { draw: 'player1' } });
  });
});

describe('a takeback', () => {
  const OPEN = { takebacks: true };
  const TOKENS = { takebacks: true, access: 'tokens' };
  const asked = given(TOKENS, 'h8 h9 h10', by('player1', 'undo'));

  test.each(['undo', 'accept_undo', 'decline_undo'])('is off by default: %s', (type) => {
    given({}, 'h8').when(by('player1', type)).thenRefused(REFUSED, '"takebacks": true');
  });

  test.each([
    ['player1', 1],
    ['player2', 2],
  ])('for %s removes %i, at once in an open game', (seat, removed) => {
    const undo = given(OPEN, 'h8 h9 h10').when(by(seat, 'undo'));
    undo.thenEvent({ type: 'undo', removed });
    undo.thenGame({ version: 4, moveCount: 3 - removed, turn: { player: seat } });
  });

  test('frees the point, and can be repeated back to the empty board', () => {
    const game = given(OPEN, 'h8 h9', by('player2', 'undo'), by('player1', 'undo'));
    game.when('h9').thenGame({ moves: [{ number: 1, color: 'black', point: 'h9' }] });
    game.when(by('player1', 'undo')).thenRefused(REFUSED, 'no move to take back');
  });

  test('needs a move by the asker', () => {
    given(OPEN, 'h8').when(by('player2', 'undo')).thenRefused(REFUSED, 'no move to take back');
  });

  test('of a pass keeps the next pass from drawing', () => {
    given(OPEN, 'h8 pass', by('player2', 'undo')).when('pass').thenGame({ status: 'playing' });
  });

  test('is granted at once by the computer', () => {
    given({ ...TOKENS, players: { player1: ANONYMOUS, player2: COMPUTER } }, 'h8 h9')
      .when(by('player1', 'undo'))
      .thenEvent({ removed: 2 });
  });

  test('in a token game waits for the other seat', () => {
    expect(asked.view()).toMatchObject({ moveCount: 3, pending: { undo: 'player1' } });
    asked.when(by('player1', 'accept_undo')).thenRefused(REFUSED, 'no takeback request');
    asked.when(by('player2', 'undo')).thenRefused(REFUSED, 'player1 asked first');
    const accepted = asked.when(by('player2', 'accept_undo'));
    accepted.thenEvent({ removed: 1 });
    accepted.thenGame({ moveCount: 2, pending: { undo: null }, turn: { player: 'player1' } });
  });

  test('is asked for once between moves', () => {
    asked.when(by('player1', 'undo')).thenRefused(REFUSED, 'already');
    const declined = asked.and(by('player2', 'decline_undo'));
    expect(declined.view()).toMatchObject({ moveCount: 3, pending: { undo: null } });
    declined.when(by('player1', 'undo')).thenRefused(REFUSED, 'after the next move');
    declined
      .and('a1')
      .when(by('player1', 'undo'))
      .thenGame({ pending: { undo: 'player1' } });
  });

  test.each(['player1', 'player2'])('asked for by %s lapses on any move', (seat) => {
    given(TOKENS, 'h8 h9', by(seat, 'undo'))
      .when('a1')
      .thenGame({ pending: { undo: null } });
  });
});

test('a very long log takes no more proposals, but the game can still be played out', () => {
  const cycles = Array(MAX_EVENTS_FOR_PROPOSALS / 2 - 1).fill(['h9', by('player2', 'undo')]);
  const game = given({ takebacks: true }, 'h8', ...cycles.flat());
  game.when(by('player1', 'offer_draw')).thenEvent({ version: MAX_EVENTS_FOR_PROPOSALS });
  const full = game.and('h9');
  for (const type of ['offer_draw', 'undo'])
    full.when(by('player1', type)).thenRefused(REFUSED, 'Play on or resign');
  full.when('a1').thenEvent({ type: 'move' });
  full.when(by('player1', 'resign')).thenGame({ status: 'finished' });
});
