import { isIP } from 'node:net';
import { z } from 'zod';
import { isLoopback, type Origins } from '../http/middleware/origins';
import { wholeNumber } from '../http/values';
import type { ServerPolicy } from '../service/games/visibility';
import { warningAbout } from './config-warnings';
import { DATABASE_URL, DATABASE_URL_FORMS } from './database';
import { parseEngines } from './engine-list';
import { readEnvFile } from './env-file';
import { Failure } from './failure';

const listOf = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

const isOrigin = (text: string): boolean => {
  const url = URL.parse(text);
  return (
    url !== null &&
    url.host !== '' &&
    !text.includes('*') &&
    ['', '/'].includes(url.pathname + url.search)
  );
};

/** `URL.origin` is "null" for the schemes of app shells, such as capacitor://localhost. */
const originOf = (text: string): string => {
  const { protocol, host } = new URL(text);
  return `${protocol}//${host}`;
};

function isProxyAddress(text: string): boolean {
  if (['loopback', 'linklocal', 'uniquelocal'].includes(text)) return true;
  const [, address = '', bits] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return isIP(address) !== 0 && Number(bits ?? 0) <= (isIP(address) === 4 ? 32 : 128);
}

function proxiesOf(text: string): number | string[] {
  if (/^(true|false)$/i.test(text)) return Number(text.toLowerCase() === 'true');
  return /^\d+$/.test(text) ? Number(text) : listOf(text);
}

const Secret = z
  .string()
  .regex(/^[\x20-\x7e]+$/, 'expected printable ASCII, which a header can carry');

const Variables = z.object({
  HOST: z
    .string()
    .refine(
      (host) => isIP(host) !== 0 || z.hostname().safeParse(host).success,
      'expected an IP address or a host name',
    )
    .default('127.0.0.1'),
  PORT: wholeNumber(0, 65535).default(3000),
  DATABASE_URL: z
    .string()
    .regex(DATABASE_URL, `expected ${DATABASE_URL_FORMS}`)
    .default('file:./data/gomoku.db'),
  CORS_ORIGINS: z
    .string()
    .refine(
      (text) => text === '*' || listOf(text).every(isOrigin),
      'expected * or origins such as https://example.com, with commas between',
    )
    .transform((text): Origins => (text === '*' ? text : listOf(text).map(originOf)))
    .default('loopback'),
  REQUIRE_TOKENS: z.stringbool('expected true or false').default(false),
  API_KEY: Secret.optional(),
  ADMIN_TOKEN: Secret.optional(),
  SIGN_UP: z.stringbool('expected true or false').default(true),
  OIDC_ISSUER: z
    .url({
      protocol: /^https?$/,
      error: "expected the provider's address, such as https://login.example.com",
    })
    .optional(),
  OIDC_AUDIENCE: z.string().optional(),
  RATE_LIMIT_PER_MINUTE: wholeNumber(0, 1_000_000_000).default(30_000),
  TRUST_PROXY: z
    .string()
    .transform(proxiesOf)
    .refine(
      (proxies) => typeof proxies === 'number' || proxies.every(isProxyAddress),
      'expected the number of proxies, or their addresses or subnets',
    )
    .default(0),
  ENGINES: z.string().transform(parseEngines).default(new Map()),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']))
    .default('info'),
});

export type Config = z.infer<typeof Variables>;
export const VARIABLE_NAMES = Object.keys(Variables.shape);

/** An empty value counts as unset. */
export function parseConfig(env: Readonly<Record<string, string | undefined>>): Config {
  const parsed = Variables.refine((set) => !set.OIDC_ISSUER || set.OIDC_AUDIENCE, {
    path: ['OIDC_AUDIENCE'],
    error: 'OIDC_ISSUER needs it, or tokens meant for other applications would work here',
  })
    .refine((set) => !set.OIDC_AUDIENCE || set.OIDC_ISSUER, {
      path: ['OIDC_ISSUER'],
      error: 'OIDC_AUDIENCE needs it',
    })
    .safeParse(
      Object.fromEntries(VARIABLE_NAMES.map((name) => [name, env[name]?.trim() || undefined])),
    );
  if (parsed.success) return parsed.data;
  throw new Failure(
    parsed.error.issues
      .map(({ path, message }) => `${String(path[0])} is not valid: ${message}.`)
      .join(' '),
  );
}

/** The environment outranks `.env`, but an empty variable does not switch off a secret set there. */
export function loadConfig(): Config {
  const file = readEnvFile('.env', VARIABLE_NAMES);
  const warnings = VARIABLE_NAMES.flatMap((name) => warningAbout(name, process.env, file) ?? []);
  // Warnings go straight to standard error, so that no LOG_LEVEL can hide them.
  for (const warning of [...file.warnings, ...warnings])
    console.error(`gomoku: warning: ${warning}`);
  const set = Object.entries(process.env).filter(([, value]) => value?.trim());
  return parseConfig({ ...file.variables, ...Object.fromEntries(set) });
}

export const policyOf = (config: Config): ServerPolicy => ({
  requireTokens: config.REQUIRE_TOKENS,
  allowsSignUp: config.SIGN_UP,
  limitsRates: config.RATE_LIMIT_PER_MINUTE > 0,
  isReachableByOthers: !isLoopback(config.HOST) || config.TRUST_PROXY !== 0,
});
