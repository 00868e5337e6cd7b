/** Verifies the JWTs of an OpenID provider. */
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import { Refusal } from '../../errors/refusal';
import type { Time } from '../time';

export interface OpenIdSettings {
  readonly issuer: string;
  readonly audience: string;
}

export interface Claims {
  /** The issuer and the subject together, since a subject is unique only for its issuer. */
  readonly subject: string;
  readonly suggestedName: string;
  readonly expiresAt: number;
}

const FETCH_TIMEOUT_MS = 5000;
/** A token with an unknown key makes the server fetch the keys again, but not more often than this. */
const REFETCH_PAUSE_MS = 1000;
/** Asymmetric ones only. With a symmetric one, anyone could sign with the public key as the secret. */
const ALGORITHMS = ['RS', 'PS', 'ES']
  .flatMap((family) => [256, 384, 512].map((bits) => `${family}${bits}`))
  .concat('EdDSA', 'Ed25519');

const Discovery = z.object({ issuer: z.string(), jwks_uri: z.url() });
const Payload = z.object({
  sub: z.string().min(1),
  exp: z.number(),
  preferred_username: z.string().catch(''),
});

export const looksLikeJwt = (token: string): boolean => /^ey[\w-]+\.[\w-]+\.[\w-]*$/.test(token);

const invalid = (cause: string): Refusal =>
  new Refusal('invalid_token', `This JWT is not valid here: ${cause}.`, { kind: 'account_token' });

export class OpenIdProvider {
  private keys: Promise<JWTVerifyGetKey> | null = null;

  constructor(
    private readonly settings: OpenIdSettings,
    private readonly time: Time,
  ) {}

  async verify(jwt: string): Promise<Claims> {
    const { issuer, audience } = this.settings;
    const { payload } = await jwtVerify(jwt, (header, token) => this.keyFor(header, token), {
      issuer,
      audience,
      algorithms: ALGORITHMS,
      currentDate: new Date(this.time.now()),
    }).catch((error: Error) => {
      throw error instanceof Refusal ? error : invalid(error.message);
    });
    const { data } = Payload.safeParse(payload);
    if (!data) throw invalid('it needs the claims "sub" and "exp"');
    return {
      subject: JSON.stringify([issuer, data.sub]),
      suggestedName: data.preferred_username,
      expiresAt: data.exp * 1000,
    };
  }

  /** A key that the provider does not have is the token's fault. Any other failure is the provider's. */
  private readonly keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      this.keys ??= this.discover().catch((error: unknown) => {
        this.keys = null;
        throw error;
      });
      return await (
        await this.keys
      )(header, token);
    } catch (cause) {
      if (
        cause instanceof errors.JWKSNoMatchingKey ||
        cause instanceof errors.JWKSMultipleMatchingKeys
      )
        throw cause;
      const detail = "The identity provider's keys cannot be fetched. Try again shortly.";
      throw Object.assign(new Refusal('unavailable', detail, { kind: 'identity_provider' }), {
        cause,
      });
    }
  };

  private async discover(): Promise<JWTVerifyGetKey> {
    const { issuer } = this.settings;
    const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`${url} gave ${response.status}`);
    const found = Discovery.parse(await response.json());
    if (found.issuer !== issuer)
      throw new Error(`the provider calls itself ${found.issuer}; set OIDC_ISSUER to exactly that`);
    return createRemoteJWKSet(new URL(found.jwks_uri), {
      timeoutDuration: FETCH_TIMEOUT_MS,
      cooldownDuration: REFETCH_PAUSE_MS,
    });
  }
}
