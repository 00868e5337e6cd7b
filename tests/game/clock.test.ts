import { by, choose, given, move } from './scenario';

const iso = (epochMs) => new Date(epochMs).toISOString();
const timed = (clock, more = {}) => ({
  clock: { initialMs: null, incrementMs: 0, perMoveMs: null, firstMoveMs: null, ...clock },
  ...more,
});
const FISCHER = { initialMs: 10_000, incrementMs: 2000 };
const started = given(timed(FISCHER, { takebacks: true }), move('h8', { at: 50_000 }));

test('the first move is free, earns nothing, and starts the other seat', () => {
  expect(given(timed(FISCHER)).view().clock).toMatchObject({ running: null, deadline: null });
  expect(started.view().clock).toEqual({
    ...FISCHER,
    perMoveMs: null,
    firstMoveMs: null,
    remainingMs: { player1: 10_000, player2: 10_000 },
    running: 'player2',
    runningSince: iso(50_000),
    deadline: iso(60_000),
  });
});

test('starting moves start no clock', () => {
  const game = given(timed(FISCHER, { startingMoves: 2 }), 'h8 h9');
  expect(game.view().clock.running).toBeNull();
  game.when(move('a1', { at: 99_000 })).thenGame({ clock: { deadline: iso(109_000) } });
});

test.each(['h9', 'pass'])('%s costs its time and earns the increment', (point) => {
  const remainingMs = { player1: 10_000, player2: 9000 };
  const reply = started.when(move(point, { at: 53_000 }));
  reply.thenEvent({ remainingMs });
  reply.thenGame({ clock: { remainingMs, running: 'player1', deadline: iso(63_000) } });
});

test("a move's wait inside the server is on nobody's clock", () => {
  started.when(move('h9', { arrivedAt: 59_000, at: 65_000 })).thenGame({
    clock: { remainingMs: { player1: 10_000, player2: 3000 }, deadline: iso(75_000) },
  });
  started
    .when(move('h9', { arrivedAt: 40_000, at: 50_000 }))
    .thenEvent({ remainingMs: { player1: 10_000, player2: 12_000 } });
});

test('several steps by one seat are one turn, with one increment', () => {
  const two = given(timed(FISCHER, { opening: 'swap' }), 'h8', move('h9', { at: 1000 }));
  expect(two.view().clock).toMatchObject({ running: 'player1', runningSince: iso(0) });
  const three = two.and(move('h10', { at: 3000 }));
  expect(three.view().clock.remainingMs).toEqual({ player1: 9000, player2: 10_000 });
  three
    .when({ ...choose('white'), at: 4000 })
    .thenGame({ clock: { running: 'player2', deadline: iso(13_000) } });
  three
    .when({ ...choose('black'), at: 4000 })
    .thenGame({ clock: { running: 'player1', remainingMs: { player1: 9000, player2: 11_000 } } });
});

test('a draw offer does not touch the clock', () => {
  started
    .when(by('player2', 'offer_draw', { at: 55_000 }))
    .thenGame({ clock: started.view().clock });
});

describe('a takeback', () => {
  const replied = started.and(move('h9', { at: 54_000 }));
  const timesOf = (game) => game.view().clock.remainingMs;

  test('of one move refunds nothing, and takes its increment back', () => {
    replied
      .when(by('player2', 'undo', { at: 55_000 }))
      .thenGame({ clock: { running: 'player2', remainingMs: { player1: 9000, player2: 6000 } } });
  });

  test('of two moves takes both increments back, while the same clock runs on', () => {
    replied
      .and(move('a1', { at: 55_000 }), move('a2', { at: 56_000 }))
      .when(by('player1', 'undo', { at: 57_000 }))
      .thenGame({
        clock: {
          remainingMs: { player1: 9000, player2: 7000 },
          runningSince: iso(56_000),
          deadline: iso(65_000),
        },
      });
  });

  test('takes nothing for the moves that earned nothing', () => {
    const even = { player1: 10_000, player2: 10_000 };
    expect(timesOf(started.and(by('player1', 'undo')))).toEqual(even);
    const begun = given(timed(FISCHER, { takebacks: true, startingMoves: 2 }), 'h8 h9 a1');
    expect(timesOf(begun.and(by('player2', 'undo')))).toEqual(even);
  });

  test('takes each increment once, however the takebacks are nested', () => {
    const undo = by('player1', 'undo');
    const game = replied.and('a1 a2 a3', undo, 'a4 a5', undo, undo);
    expect([game.view().moveCount, timesOf(game)]).toEqual([2, timesOf(replied)]);
  });

  test('is charged when it is accepted, in a game with tokens', () => {
    const asked = given(
      timed(FISCHER, { takebacks: true, access: 'tokens' }),
      'h8 h9',
      by('player2', 'undo'),
    );
    expect(timesOf(asked).player2).toBe(12_000);
    expect(timesOf(asked.and(by('player1', 'accept_undo'))).player2).toBe(10_000);
  });

  test('is refused where a seat has already spent the increment', () => {
    const game = replied.and(move('a1', { at: 55_000 }), move('a2', { at: 56_000 }));
    game.when(by('player1', 'undo', { at: 64_999 })).thenEvent({ removed: 2 });
    game
      .when(by('player1', 'undo', { at: 65_000 }))
      .thenRefused('action_not_allowed', 'no time', { kind: 'no_time_to_undo', player: 'player1' });
  });
});

test('the end stops the clock, without an increment', () => {
  started.when(by('player1', 'resign', { at: 54_000 })).thenGame({
    clock: { remainingMs: { player1: 10_000, player2: 6000 }, running: null, deadline: null },
  });
});

test.each([
  [{ perMoveMs: 3000 }, 3000, null],
  [{ initialMs: 10_000, perMoveMs: 3000 }, 3000, { player1: 10_000, player2: 7000 }],
  [{ initialMs: 2000, perMoveMs: 3000 }, 2000, { player1: 2000, player2: 0 }],
  [FISCHER, 10_000, { player1: 10_000, player2: 0 }],
])('with %j the flag falls at %i exactly', (clock, deadline, remainingMs) => {
  const game = given(timed(clock), 'h8');
  game.when(move('h9', { at: deadline - 1 })).thenEvent({ type: 'move' });
  game.when(by('player2', 'timeout', { at: deadline - 1 })).thenRefused('action_not_allowed');
  game.when(move('h9', { at: deadline })).thenRefused('game_over', 'Black wins on time');
  game.when(by('player1', 'resign', { at: deadline })).thenRefused('game_over');

  const noticedLate = game.when(by('player1', 'timeout', { at: deadline + 777 }));
  noticedLate.thenEvent({ type: 'timeout', player: 'player2', at: deadline });
  noticedLate.thenGame({
    result: { winner: 'black', player: 'player1', reason: 'timeout' },
    clock: { remainingMs, running: null },
  });
});

test('the cap on a move starts afresh each turn', () => {
  given(timed({ perMoveMs: 3000 }), 'h8', move('h9', { at: 2900 }))
    .when(move('a1', { at: 5800 }))
    .thenGame({ clock: { deadline: iso(8800) } });
});
