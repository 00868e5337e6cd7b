import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Client } from 'pg';
import { useSchema } from '../../src/store/database/postgres/session';
import { parsePostgresUrl } from '../../src/store/database/postgres/url';
import { ADMIN_TOKEN } from '../support/accounts';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl } from '../support/database';
import { startTestServer } from '../support/server';

export { ADMIN_TOKEN };

export const serverOn = (DATABASE_URL) => startTestServer({ DATABASE_URL, ADMIN_TOKEN });

/** Servers that share a new database. Each has its own hand-moved time. */
export async function startServers(count) {
  const url = await freshDatabaseUrl();
  return Promise.all(Array.from({ length: count }, () => serverOn(url)));
}

/** A connection of the test's own, as a function from SQL to rows. */
export async function sqlOn(url) {
  const { config, schema } = parsePostgresUrl(url);
  const client = new Client({ ...config, application_name: 'test' });
  await client.connect();
  defer(() => client.end());
  await useSchema(client, schema);
  return async (text, ...values) => (await client.query(text, values)).rows;
}

/** The network between one server and the database, which a test can break. */
export async function startRelay(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set();
  let isCut = false;
  let isFrozen = false;
  let onCommit = null;

  const relay = createServer((near) => {
    if (isCut) return void near.destroy();
    if (isFrozen) return void sockets.add(near.on('error', () => {}));
    const far = connect(target).setNoDelay();
    let isHeld = false;
    for (const socket of [near.setNoDelay(), far]) sockets.add(socket.on('error', () => {}));
    near.on('close', () => isHeld || far.destroy());
    far.on('close', () => near.destroy()).pipe(near);
    near.on('data', (bytes) => {
      if (!onCommit || !bytes.includes('COMMIT')) return void far.write(bytes);
      isHeld = true;
      near.destroy();
      onCommit(() => far.end(bytes));
      onCommit = null;
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  defer(() => {
    cut();
    relay.close();
  });
  url.port = relay.address().port;
  return {
    url: url.href,
    cut,
    /** Keeps every connection open, and passes nothing on: not even a hang-up is answered. */
    freeze() {
      isFrozen = true;
      for (const socket of sockets) Object.assign(socket.unpipe().pause(), { allowHalfOpen: true });
    },
    mend: () => (isCut = false),
    /** Hangs up on the next COMMIT, and gives the function that delivers it after all. */
    interceptCommit: () => new Promise((resolve) => (onCommit = resolve)),
  };
}
