/**
 * Opens and sets up PostgreSQL sessions. Settings are sent as statements after connecting, because
 * PgBouncer refuses a client that sends them as start-up parameters.
 */
import { Client, type ClientBase, type ClientConfig, escapeIdentifier } from 'pg';

/**
 * A server that hangs must release its row locks before other servers' writes time out waiting for
 * them.
 */
const IDLE_TRANSACTION_TIMEOUT_MS = 10_000;
const STATEMENT_TIMEOUT_MS = 12_000;
/**
 * The driver's own timeout, for a database that does not answer at all. It must be the longest of
 * the three, because it only disconnects: a statement that waits for a lock would go on waiting in
 * the database, and keep its connection there.
 */
export const DRIVER_TIMEOUT_MS = 15_000;

/** Sets a timeout, unless the URL has set it or the database already has a shorter one. */
const SET_TIMEOUT = `SELECT set_config(name, $2::integer::text, false) FROM pg_settings
  WHERE name = $1 AND source <> 'client' AND setting::integer NOT BETWEEN 1 AND $2::integer`;

const UNKNOWN_ISSUER_CODES = [
  'DEPTH_ZERO_SELF_SIGNED_CERT',
  'SELF_SIGNED_CERT_IN_CHAIN',
  'UNABLE_TO_GET_ISSUER_CERT',
  'UNABLE_TO_GET_ISSUER_CERT_LOCALLY',
  'UNABLE_TO_VERIFY_LEAF_SIGNATURE',
];

/** Prisma names the schema in its own queries. This sends the raw statements there too. */
export async function useSchema(client: ClientBase, schema: string): Promise<void> {
  await client.query(`SET search_path = ${escapeIdentifier(schema)}`);
}

export async function limitIdleTransactions(client: ClientBase): Promise<void> {
  await client.query(SET_TIMEOUT, [
    'idle_in_transaction_session_timeout',
    IDLE_TRANSACTION_TIMEOUT_MS,
  ]);
}

export async function limitStatements(client: ClientBase): Promise<void> {
  await client.query(SET_TIMEOUT, ['statement_timeout', STATEMENT_TIMEOUT_MS]);
}

function explainCertificate(error: NodeJS.ErrnoException): Error {
  if (UNKNOWN_ISSUER_CODES.includes(error.code ?? '')) {
    return new Error(
      `its certificate is not trusted (${error.message}); add sslrootcert=FILE to the URL, where FILE holds the certificate of the authority that signed it, or the server's own if it is self-signed`,
    );
  }
  if (error.code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return new Error(
      `its certificate is for another host (${error.message.trim()}); use that name in the URL, or check only the signature with uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE`,
    );
  }
  return error;
}

/** Runs `work` on a new connection that has no statement timeout. */
export async function withSession<Result>(
  config: ClientConfig,
  schema: string,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = new Client(config);
  // The same error fails the query in progress.
  client.on('error', () => {});
  try {
    await client.connect().catch((error: Error) => Promise.reject(explainCertificate(error)));
    await useSchema(client, schema);
    return await work(client);
  } finally {
    await client.end();
  }
}
