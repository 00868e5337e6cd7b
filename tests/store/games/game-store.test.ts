import { summarizeState, viewSummary } from '../../../src/game/view';
import { evolve } from '../../../src/game/evolve';
import { ANONYMOUS } from '../../../src/game/settings';
import { makeEventRow, parseEvent } from '../../../src/store/games/rows';
import { openStore } from '../../../src/cli/database';
import {
  MAX_QUEUED_WRITES,
  singleWrite,
  WriteQueue,
} from '../../../src/store/database/write-queue';
import { by, choose, declare, given, move, offer, select, VACANT } from '../../game/scenario';
import { defer } from '../../support/cleanup';
import { freshDatabaseUrl } from '../../support/database';

const NO_TOKENS = { player1: null, player2: null };
let url;
let store;
let gameCount = 0;

async function open() {
  const opened = await openStore(url, { asServer: false });
  defer(() => opened.close());
  return opened;
}

beforeAll(async () => {
  url = await freshDatabaseUrl();
  store = await open();
});

const insert = ({ game }, more = {}) =>
  store.games.insert({
    game: { ...game, id: `game-${++gameCount}` },
    tokenHashes: NO_TOKENS,
    fingerprint: null,
    requestHash: null,
    dueAt: null,
    ...more,
  });

const adding = (event, more = {}) => ({ event, ...more });
const append = (before, { event, ...secrets }, { games } = store) =>
  games.append(before, evolve(before.game, event), null, secrets);
const firstMove = (point, more = {}) => adding(given({}, point).game.events[0], more);
const reload = ({ game }) => store.games.load(game.id);

async function listed({ game }, filters = {}) {
  const { games } = await store.games.list({ ...filters, withUnlisted: true, limit: 100 });
  return games.find(({ id }) => id === game.id);
}

test('a game comes back with its events, token hashes and idempotency keys', async () => {
  const invitation = { access: 'tokens', players: { player1: ANONYMOUS, player2: VACANT } };
  const [join] = given(invitation, by('player2', 'join', { name: '連 "\\' })).game.events;
  const keyRecord = { keyHash: 'key', requestHash: 'request' };
  const before = await insert(given(invitation), { tokenHashes: { ...NO_TOKENS, player1: 'one' } });
  const after = await append(before, adding(join, { keyRecord, tokenHash: 'two' }));
  expect(after).toMatchObject({
    tokenHashes: { player1: 'one', player2: 'two' },
    keyRecords: [keyRecord],
  });
  expect(await reload(before)).toEqual(after);
  expect(await store.games.load('missing')).toBeNull();
});

test.each([
  [
    'a timed protocol',
    {
      rules: 'renju',
      opening: 'yamaguchi',
      clock: { initialMs: 9000, incrementMs: 5, perMoveMs: null, firstMoveMs: null },
    },
    [
      'h8 h9 i9',
      declare(2),
      choose('black'),
      move('a1', { at: 700 }),
      offer('b1 c1'),
      select('c1'),
      by('player1', 'timeout', { at: 99_000 }),
    ],
  ],
  [
    'an invitation with proposals',
    { access: 'tokens', takebacks: true, players: { player1: VACANT, player2: ANONYMOUS } },
    [
      by('player1', 'join', { name: '007' }),
      'h8 pass',
      by('player1', 'undo'),
      by('player2', 'accept_undo'),
      by('player2', 'offer_draw'),
      by('player1', 'accept_draw'),
    ],
  ],
])('the summary of %s equals its replay after every event', async (_, settings, steps) => {
  let stored = await insert(given(settings));
  for (const event of given(settings, ...steps).game.events) {
    stored = await append(stored, adding(event));
    const { game } = await reload(stored);
    const summary = viewSummary(game, summarizeState(game));
    const filters = {
      status: summary.status,
      winner: game.result ? (game.result.winner ?? 'none') : undefined,
      player: game.players.player1.name ?? undefined,
    };
    expect(game).toEqual(stored.game);
    expect(await listed(stored, filters)).toEqual(summary);
  }
  expect(stored.game.result).not.toBeNull();
});

describe('group commit', () => {
  test('writes that come together share one transaction', async () => {
    const games = await Promise.all(Array.from({ length: 30 }, () => insert(given({}))));
    const commits = jest.spyOn(WriteQueue.prototype, 'commit');
    const moved = await Promise.all(games.map((game) => append(game, firstMove('h8'))));
    expect(commits).toHaveBeenCalledTimes(1);
    expect(await Promise.all(games.map(reload))).toEqual(moved);
  });

  test('of two appends to one version the first wins, and bystanders are not harmed', async () => {
    const [contested, bystander] = [await insert(given({})), await insert(given({}))];
    const keyRecord = { keyHash: 'loser', requestHash: 'loser' };
    const [won, lost, other] = await Promise.all([
      append(contested, firstMove('h8')),
      append(contested, firstMove('a1', { keyRecord })),
      append(bystander, firstMove('b2')),
    ]);
    expect(lost).toBeNull();
    expect([await reload(contested), await reload(bystander)]).toEqual([won, other]);
    expect([won, other].map(({ game }) => game.moves[0].point)).toEqual(['h8', 'b2']);
  });

  test("an append loses to another process's, and leaves no mark on the summary", async () => {
    const before = await insert(given({}));
    const theirs = await append(before, firstMove('h8'), await open());
    const [abort] = given({}, by('player1', 'abort')).game.events;
    expect(await append(before, adding(abort))).toBeNull();
    expect(await reload(before)).toEqual(theirs);
    expect(await listed(before, { status: 'playing' })).toMatchObject({ version: 1, result: null });
  });

  test('a fingerprint is stored once, within a batch and after it', async () => {
    const twin = () => insert(given({}, 'h8 h9'), { fingerprint: 'twin', requestHash: 'hash' });
    const outcomes = [...(await Promise.all([twin(), twin()])), await twin()];
    const [kept] = outcomes.filter(Boolean);
    expect(outcomes.filter((outcome) => outcome === null)).toHaveLength(2);
    expect(await store.games.findByFingerprint('twin')).toEqual({
      id: kept.game.id,
      requestHash: 'hash',
    });
    expect(await reload(kept)).toEqual(kept);
  });

  test('a batch that fails acknowledges nothing, stores nothing, and the next one works', async () => {
    const [taken, innocent] = [await insert(given({})), await insert(given({}))];
    const outcomes = await Promise.allSettled([
      append(innocent, firstMove('h8')),
      insert(given({}), { game: taken.game }),
    ]);
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(['unavailable', 'unavailable']);
    expect(outcomes[0].reason.facts).toEqual({ kind: 'database' });
    expect(await reload(innocent)).toEqual(innocent);
    expect((await append(innocent, firstMove('h9'))).game.moves[0].point).toBe('h9');
  });

  test('a queue that is full refuses at once', async () => {
    const queue = new WriteQueue({
      writer: { $transaction: (run) => run(null) },
    });
    const write = () => queue.submit(singleWrite(async () => 1));
    const accepted = Array.from({ length: MAX_QUEUED_WRITES }, write);
    await expect(write()).rejects.toMatchObject({
      code: 'unavailable',
      facts: { kind: 'overloaded', limit: MAX_QUEUED_WRITES },
    });
    expect(new Set(await Promise.all(accepted))).toEqual(new Set([1]));
  });

  test('closing waits for the writes that are queued, and takes no more', async () => {
    const before = await insert(given({}));
    const closing = await openStore(url, { asServer: false });
    const written = append(before, firstMove('h8'), closing);
    await closing.close();
    expect(await reload(before)).toEqual(await written);
    await expect(closing.games.remove(before.game.id)).rejects.toMatchObject({
      code: 'unavailable',
      facts: { kind: 'stopping' },
    });
  });
});

test('a removed game takes no more events, and its key is not used again', async () => {
  const removed = await insert(given({}));
  expect([
    await store.games.remove(removed.game.id),
    await store.games.remove(removed.game.id),
  ]).toEqual([[], null]);
  const next = await insert(given({}));
  expect(await append(removed, firstMove('h8'))).toBeNull();
  expect([await reload(removed), await reload(next)]).toEqual([null, next]);
});

test('games that are due come most urgent first, until an event puts them off', async () => {
  const late = await insert(given({}), { dueAt: 2 ** 42 });
  const soon = await insert(given({}), { dueAt: 100 });
  expect(await store.wakeups.dueBy(99, 10)).toEqual([]);
  expect(await store.wakeups.dueBy(2 ** 42, 10)).toEqual([soon.game.id, late.game.id]);
  await append(soon, firstMove('h8'));
  expect(await store.wakeups.dueBy(2 ** 42, 10)).toEqual([late.game.id]);
});

test('a row of a newer format is refused, not misread', () => {
  const row = makeEventRow(1, firstMove('h8').event, null);
  expect(() => parseEvent({ ...row, format: row.format + 1 })).toThrow('newer gomoku-server');
});
