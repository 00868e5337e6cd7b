/** Random commands, legal or not, through every pairing of protocol and rule set. */
import fc from 'fast-check';
import { ANYTIME_ACTIONS } from '../../src/game/allowed-actions';
import { decide, timeoutOf } from '../../src/game/decide';
import { evolve, replay } from '../../src/game/evolve';
import { newGame } from '../../src/game/game';
import { OPENINGS, PROTOCOLS } from '../../src/game/openings/protocols';
import { Refusal } from '../../src/errors/refusal';
import { SEATS } from '../../src/game/seat';
import { BASE_SETTINGS } from '../../src/game/settings';
import { TURN_ACTIONS, turnOf } from '../../src/game/turn';
import { summarizeState, viewGame, viewSummary } from '../../src/game/view';
import { makePoint } from '../../src/rules/point';
import { RULE_SETS } from '../../src/rules/rule-set';
import {
  makeEventRow,
  makeGameRow,
  parseEvent,
  parseHeader,
  parseSummary,
} from '../../src/store/games/rows';
import { allPoints } from '../rules/positions';

// Most commands here are refused, and gathering each refusal's stack would take most of the time.
Error.stackTraceLimit = 0;

const SEED = 20260101;
const SIZES = [5, 6, 15, 26];
const PROPOSALS = ['offer_draw', 'decline_draw', 'undo', 'accept_undo', 'decline_undo'];
const ENDINGS = ['resign', 'abort', 'accept_draw'];

const PAIRINGS = OPENINGS.flatMap((opening) =>
  PROTOCOLS[opening].rules.map((rules) => [opening, rules]),
);

function anySettings(opening, rules) {
  const onlySize = PROTOCOLS[opening].onlySize ?? RULE_SETS[rules].onlySize;
  return fc
    .record({
      size: onlySize ? fc.constant(onlySize) : fc.constantFrom(...SIZES),
      onForbidden: fc.constantFrom('reject', 'lose'),
      takebacks: fc.boolean(),
      access: fc.constantFrom('open', 'tokens'),
      clock: fc.constantFrom(
        null,
        { initialMs: 4000, incrementMs: 100, perMoveMs: null, firstMoveMs: null },
        { initialMs: null, incrementMs: 0, perMoveMs: 2500, firstMoveMs: null },
      ),
    })
    .map((chosen) => ({ ...BASE_SETTINGS, opening, rules, ...chosen }));
}

const anyPoint = fc
  .tuple(fc.constantFrom(...'abefghijkp'), fc.constantFrom(0, 1, 2, 5, 6, 7, 8, 9, 10, 11, 16))
  .map((parts) => parts.join(''));

const anyStep = fc.record({
  type: fc.oneof(
    { weight: 30, arbitrary: fc.constant('whatever is due') },
    { weight: 15, arbitrary: fc.constantFrom(...TURN_ACTIONS, 'join', 'timeout') },
    { weight: 8, arbitrary: fc.constantFrom(...PROPOSALS) },
    { weight: 1, arbitrary: fc.constantFrom(...ENDINGS) },
  ),
  player: fc.constantFrom(...SEATS),
  color: fc.constantFrom('black', 'white'),
  count: fc.integer({ min: -1, max: 13 }),
  point: anyPoint,
  points: fc.array(anyPoint, { maxLength: 3 }),
  luck: fc.nat(1000),
  thinkingMs: fc.nat(500),
});

/** Each size's points from the centre outwards, with the side of the central square they are on. */
const RINGS = Object.fromEntries(
  SIZES.map((size) => {
    const offset = (index) => Math.abs(2 * index - size - 1);
    const points = allPoints(size).map(({ row, col }) => ({
      row,
      col,
      point: makePoint({ row, col }, size),
      side: Math.max(offset(row), offset(col)) + 1,
    }));
    return [size, points.sort((a, b) => a.side - b.side)];
  }),
);

/** Where a client would think that a stone may go. */
function candidates({ board, size, turn: { zone }, forbidden }) {
  const { inside = size, outside = 0 } = zone ?? {};
  return RINGS[size]
    .filter(
      ({ row, col, side }) => board[row - 1][col - 1] === '.' && side <= inside && side > outside,
    )
    .map(({ point }) => point)
    .filter((point) => !forbidden?.some((barred) => barred.point === point));
}

/** Completes an advertised action from the public view and the referee's answers alone. */
function complete(game, view, type, { color, luck }) {
  const { player, count, maxCount, offers } = view.turn;
  const command = { type, player, color };
  if (type === 'declare') return { ...command, count: 1 + (luck % maxCount) };
  if (type === 'select') return { ...command, point: offers[luck % offers.length] };
  if (type !== 'move' && type !== 'offer') return command;
  const free = candidates(view);
  if (type === 'move') return { ...command, point: free[luck % Math.min(free.length, 20)] };
  for (;;) {
    const offer = { ...command, points: free.slice(0, count) };
    const { code, facts } = decide(game, offer, null);
    if (code !== 'symmetric_offer') return offer;
    free.splice(free.indexOf(facts.points[1]), 1);
  }
}

function checkAllowedActions(game, view) {
  for (const player of SEATS) {
    const accepted = ANYTIME_ACTIONS.filter(
      (type) => !(decide(game, { type, player }, null) instanceof Refusal),
    );
    expect(view.allowedActions[player]).toEqual(accepted);
  }
}

function checkTurn(game, view, step) {
  checkAllowedActions(game, view);
  const accepted = SEATS.flatMap((player) =>
    TURN_ACTIONS.filter((type) => {
      const isAdvertised = view.turn.actions.includes(type);
      const command = isAdvertised ? complete(game, view, type, step) : { ...step, type };
      const outcome = decide(game, { ...command, player }, null);
      if (isAdvertised && player === view.turn.player) return !(outcome instanceof Refusal);
      return (
        outcome.code !== (player === view.turn.player ? 'action_not_allowed' : 'not_your_turn')
      );
    }).map((type) => `${player} ${type}`),
  );
  const advertised = view.turn.actions.map((type) => `${view.turn.player} ${type}`);
  expect(accepted.sort()).toEqual(advertised.sort());
}

function checkEffect(before, event, after) {
  expect(event.version).toBe(before.events.length + 1);
  if (!TURN_ACTIONS.includes(event.type)) {
    expect(after.moves).toEqual(before.moves.slice(0, before.moves.length - (event.removed ?? 0)));
    expect(after.progress).toBe(before.progress);
    expect(after.black).toBe(before.black);
  }
  expect(after.moves.length).toBeGreaterThanOrEqual(after.progress.moveCount);
  if (after.clock?.running) expect(after.clock.running).toBe(turnOf(after).player);
  for (const left of Object.values(after.clock?.remainingMs ?? {}))
    expect(left).toBeGreaterThanOrEqual(0);
}

function checkReplay(game) {
  expect(replay(newGame(game.id, game.settings, game.createdAt), game.events)).toEqual(game);

  const tokenHashes = { player1: null, player2: null };
  const row = makeGameRow({ game, tokenHashes, fingerprint: null, requestHash: null, dueAt: null });
  const { id, settings, createdAt } = parseHeader(row);
  const events = game.events.map((event) => parseEvent(makeEventRow(1, event, null)));
  expect(replay(newGame(id, settings, createdAt), events)).toEqual(game);
  expect(parseSummary(row)).toEqual(viewSummary(game, summarizeState(game)));
}

function deepFreeze(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

function playOut(settings, steps) {
  let game = newGame('id', settings, 0);
  let now = 0;
  let checked = null;
  for (const step of steps) {
    const view = viewGame(deepFreeze(game));
    if (game !== checked) checkTurn(game, view, step);
    checked = game;
    now += step.thinkingMs;
    const { actions } = view.turn;
    // Passing as often as moving would end most games early.
    const due = actions.includes('move') ? 'move' : actions[step.luck % actions.length];
    let command = step.type === 'whatever is due' ? complete(game, view, due, step) : step;
    if (timeoutOf(game, now)) command = { type: 'timeout', player: step.player };
    const event = decide(game, { ...command, name: null }, now);
    if (event instanceof Refusal) continue;
    const after = evolve(game, event);
    checkEffect(game, event, after);
    game = after;
    if (game.result) break;
  }
  if (game.result) for (const step of steps) expect(decide(game, step, now).code).toBe('game_over');
  return game;
}

const actionsIn = (steps) =>
  steps.flatMap((step) => (step.either ? step.either.flatMap(actionsIn) : step.action));

test.each(PAIRINGS)(
  '%s with %s: exactly the advertised actions advance it, and replay gives the live state',
  (opening, rules) => {
    const played = new Set();
    fc.assert(
      fc.property(
        anySettings(opening, rules),
        fc.array(anyStep, { maxLength: 70, size: 'max' }),
        (settings, steps) => {
          const game = playOut(settings, steps);
          checkReplay(game);
          for (const { type } of game.events) played.add(type);
        },
      ),
      { seed: SEED + PAIRINGS.findIndex(([o, r]) => o === opening && r === rules), numRuns: 20 },
    );
    const expected = [...actionsIn(PROTOCOLS[opening].steps), 'move', 'pass', 'offer_draw'];
    expect([...played]).toEqual(expect.arrayContaining(expected));
  },
);
