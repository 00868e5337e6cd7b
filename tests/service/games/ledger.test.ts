import { openStore } from '../../../src/cli/database';
import { Ledger } from '../../../src/service/games/ledger';
import { Play } from '../../../src/service/games/play';
import { newGameId } from '../../../src/service/secrets';
import { Subscriptions } from '../../../src/service/subscriptions';
import { MAX_QUEUED_WRITES } from '../../../src/store/database/write-queue';
import { given } from '../../game/scenario';
import { defer } from '../../support/cleanup';
import { freshDatabaseUrl } from '../../support/database';
import { ManualTime } from '../../support/manual-time';

let store;

beforeAll(async () => {
  store = await openStore(await freshDatabaseUrl(), { asServer: false });
  defer(() => store.close());
});

const newLedger = () => new Ledger(store, new Subscriptions(), new ManualTime(), () => {});
const play = (ledger, id, point) =>
  new Play(ledger, null, new ManualTime()).act(id, { intent: { type: 'move', point } });

/** A game that `ours` has cached at version 0, and in which another ledger has since played h8. */
async function staleLedger() {
  const [ours, id] = [newLedger(), newGameId()];
  await ours.add({
    game: { ...given({}).game, id },
    tokenHashes: { player1: null, player2: null },
    fingerprint: null,
    requestHash: null,
  });
  await play(newLedger(), id, 'h8');
  return { ours, id };
}

test('a move that loses a race is judged again, and subscribers hear of both', async () => {
  const { ours, id } = await staleLedger();
  const heard = [];
  ours.subscribe(id, (game) => heard.push(game.events.length));
  const { game } = await play(ours, id, 'h9');
  expect(game.moves).toMatchObject([
    { point: 'h8', color: 'black' },
    { point: 'h9', color: 'white' },
  ]);
  expect(heard).toEqual([1, 2]);
});

test('a move that the winner of the race made illegal is refused', async () => {
  const { ours, id } = await staleLedger();
  await expect(play(ours, id, 'h8')).rejects.toMatchObject({ code: 'occupied' });
  expect(await store.games.versionOf(id)).toBe(1);
});

test('many readers of a game that is not cached cause one replay', async () => {
  const { id } = await staleLedger();
  const load = jest.spyOn(store.games, 'load');
  const cold = newLedger();
  const read = await Promise.all([cold.read(id), cold.read(id), cold.read(id)]);
  expect(read.map(({ game }) => game.moves.length)).toEqual([1, 1, 1]);
  expect(load).toHaveBeenCalledTimes(1);
});

test('changes that pile up on one game are refused, and not queued without end', async () => {
  const { ours, id } = await staleLedger();
  const accepted = Array.from({ length: MAX_QUEUED_WRITES }, () =>
    ours.inOrder(id, async () => {}),
  );
  await expect(play(ours, id, 'a1')).rejects.toMatchObject({ code: 'unavailable' });
  await Promise.all(accepted);
  expect((await play(ours, id, 'a1')).isReplayed).toBe(false);
});

test('a game deleted while its version was being checked is not served from the cache', async () => {
  const { ours, id } = await staleLedger();
  jest.spyOn(store, 'isShared', 'get').mockReturnValue(true);
  jest.spyOn(store.games, 'versionOf').mockImplementationOnce(() => ours.remove(id).then(() => 0));
  await expect(ours.read(id)).rejects.toMatchObject({ code: 'game_not_found' });
});
