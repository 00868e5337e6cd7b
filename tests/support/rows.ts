import { openStore } from '../../src/cli/database';
import { withoutSecrets } from '../../src/store/games/rows';

/** Stops the server, runs `work` in a transaction on its database, and starts it again. */
export async function withRows(server, work) {
  await server.stop();
  const store = await openStore(server.env.DATABASE_URL, { asServer: false });
  const outcome = await store['queue'].transaction(work).finally(() => store.close());
  await server.start();
  return outcome;
}

/** Stores a game that has no seat tokens and no deadline. */
export const insertGame = (store, game) => store.games.insert(withoutSecrets(game, null));
