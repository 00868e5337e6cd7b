import { decide } from '../../src/game/decide';
import { orThrow } from '../../src/game/refusal';
import { turnOf } from '../../src/game/turn';
import { Ledger } from '../../src/service/ledger';
import { newGameId } from '../../src/service/secrets';
import { openStore } from '../../src/cli/database';
import { MAX_QUEUED_WRITES } from '../../src/store/write-queue';
import { given, move } from '../game/scenario';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl } from '../support/database';
import { ManualTime } from '../support/manual-time';

let store;

beforeAll(async () => {
  store = await openStore(await freshDatabaseUrl(), { asServer: false });
  defer(() => store.close());
});

/** A game that `ours` has cached at version 0, and in which another ledger has since played h8. */
async function staleLedger() {
  const [ours, id] = [new Ledger(store, new ManualTime(), () => {}), newGameId()];
  await ours.add({
    game: { ...given({}).game, id },
    tokenHashes: { player1: null, player2: null },
    fingerprint: null,
    requestHash: null,
  });
  await new Ledger(store, new ManualTime(), () => {}).change(id, playing('h8'));
  return { ours, id };
}

const playing =
  (point) =>
  ({ game }) => ({
    event: orThrow(decide(game, move(point, { player: turnOf(game).player }), 0)),
    receipt: null,
  });

test('a change that loses a race is decided again, and watchers hear of both', async () => {
  const { ours, id } = await staleLedger();
  const heard = [];
  ours.watchers.add(id, (game) => heard.push(game.events.length));
  const { game } = await ours.change(id, playing('h9'));
  expect(game.moves).toMatchObject([
    { point: 'h8', color: 'black' },
    { point: 'h9', color: 'white' },
  ]);
  expect(heard).toEqual([1, 2]);
});

test('a change that the winner of the race made illegal is refused', async () => {
  const { ours, id } = await staleLedger();
  await expect(ours.change(id, playing('h8'))).rejects.toMatchObject({ code: 'occupied' });
  expect(await store.versionOf(id)).toBe(1);
});

test('many readers of a game that is not cached cause one replay', async () => {
  const { id } = await staleLedger();
  const load = jest.spyOn(store, 'load');
  const cold = new Ledger(store, new ManualTime(), () => {});
  const read = await Promise.all([cold.read(id), cold.read(id), cold.read(id)]);
  expect(read.map(({ game }) => game.moves.length)).toEqual([1, 1, 1]);
  expect(load).toHaveBeenCalledTimes(1);
});

test('changes that pile up on one game are refused, and not queued without end', async () => {
  const { ours, id } = await staleLedger();
  const accepted = Array.from({ length: MAX_QUEUED_WRITES }, () => ours.change(id, () => null));
  await expect(ours.change(id, playing('a1'))).rejects.toMatchObject({ code: 'unavailable' });
  await Promise.all(accepted);
  expect((await ours.change(id, playing('a1'))).isChanged).toBe(true);
});

test('a game deleted while its version was being checked is not served from the cache', async () => {
  const { ours, id } = await staleLedger();
  jest.spyOn(store, 'isShared', 'get').mockReturnValue(true);
  jest.spyOn(store, 'versionOf').mockImplementationOnce(() => ours.remove(id).then(() => 0));
  await expect(ours.read(id)).rejects.toMatchObject({ code: 'game_not_found' });
});
