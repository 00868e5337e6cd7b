import type { ClientConfig } from 'pg';

export interface Target {
  readonly schema: string;
  readonly config: ClientConfig;
}

/**
 * The driver treats these modes as `verify-full`, with a long warning that its next major version
 * will check less. Asking for `verify-full` keeps the check and needs no warning.
 */
const VERIFYING_ALIAS = /^sslmode=(prefer|require|verify-ca)$/;

/** Reads Prisma's `schema` parameter, which the driver does not know. */
export function parsePostgresUrl(url: string): Target {
  const [, address, query = ''] = /^([^?]*)(?:\?(.*))?$/s.exec(url) ?? [];
  // The driver would take the start of such a password for a port, and repeat it in its errors.
  if (/\/\/.*[/#].*@/s.test(address) || /^[^=]*@/.test(query))
    throw new Error('a /, ? or # in its user or password must be percent-encoded');
  const parameters = new URLSearchParams(query);
  const schema = parameters.get('schema') ?? 'public';
  if (!/^[a-z_]\w*$/i.test(schema))
    throw new Error('its schema must be a name of letters, digits and underscores');
  const wantsLibpqModes = parameters.get('uselibpqcompat') === 'true';
  const others = query
    .split('&')
    // The driver would encode a value with a space in it again, so the options are passed apart.
    .filter((parameter) => !parameter.startsWith('options='))
    .map((parameter) =>
      wantsLibpqModes ? parameter : parameter.replace(VERIFYING_ALIAS, 'sslmode=verify-full'),
    );
  const config = {
    connectionString: `${address}?${others.join('&')}`,
    options: parameters.get('options') ?? undefined,
    application_name: 'gomoku-server',
    keepAlive: true,
    connectionTimeoutMillis: 5000,
  };
  return { schema, config };
}
