import type { ClientConfig } from 'pg';

export interface Target {
  readonly schema: string;
  readonly config: ClientConfig;
}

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
  // Left in the URL, its options would replace ours and send the raw statements to another schema.
  const options = `${parameters.get('options') ?? ''} -c search_path="${schema}"`.trim();
  const others = query.split('&').filter((parameter) => !parameter.startsWith('options='));
  return { schema, config: { connectionString: `${address}?${others.join('&')}`, options } };
}
