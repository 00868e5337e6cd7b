/** A game as a response: JSON, or the text board for those who ask for it. */
import type { Request, Response } from 'express';
import { type Game, versionOf } from '../../game/game';
import { viewGame } from '../../game/view';
import { makeText } from '../../render/text';
import type { Outcome } from '../../service/games/play';
import { pictureOf } from './picture';

export const JSON_TYPE = 'application/json; charset=utf-8';
export const TEXT_TYPE = 'text/plain; charset=utf-8';
export const SVG_TYPE = 'image/svg+xml; charset=utf-8';

export const NOT_MODIFIED = {
  304: { description: 'The tag in `If-None-Match` is still current.', headers: ['ETag'] },
} as const;

const serialised = new WeakMap<Game, Buffer>();

/**
 * The game as JSON. It is made once for each version, shared by all readers, and freed along with
 * that version.
 */
export function gameJson(game: Game): Buffer {
  let bytes = serialised.get(game);
  if (!bytes) {
    const text = JSON.stringify(viewGame(game));
    // A slice of Node's shared buffer pool would keep the rest of that pool's block in memory.
    bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
    bytes.write(text);
    serialised.set(game, bytes);
  }
  return bytes;
}

/** The seat tokens that are sent along with the game, only to whoever created or joined it. */
export type SeatSecrets =
  | { readonly tokens?: Readonly<Record<string, string>> }
  | { readonly seat: string | null; readonly token?: string };

export function sendOutcome(
  req: Request,
  res: Response,
  { game, isReplayed }: Outcome,
  secrets: SeatSecrets = {},
): void {
  res.statusCode = 201;
  if (isReplayed) res.setHeader('Idempotent-Replayed', 'true');
  res.setHeader('Cache-Control', 'no-store');
  if (wantsText(req)) {
    res.setHeader('ETag', etagOf(game, 'text'));
    sendBody(res, TEXT_TYPE, gameText(game, secrets));
  } else {
    res.setHeader('ETag', etagOf(game));
    sendBody(res, JSON_TYPE, JSON.stringify(Object.assign(viewGame(game), secrets)));
  }
}

export function sendGame(req: Request, res: Response, game: Game): void {
  if (wantsText(req))
    sendWithEtag(req, res, etagOf(game, 'text'), TEXT_TYPE, () => gameText(game, {}));
  else sendWithEtag(req, res, etagOf(game), JSON_TYPE, () => gameJson(game));
}

export function sendJsonOrText(
  req: Request,
  res: Response,
  body: object,
  text: () => string,
): void {
  if (wantsText(req)) sendBody(res, TEXT_TYPE, text());
  else res.json(body);
}

export const etagOf = (game: Game, form?: string): string =>
  `"${versionOf(game)}${form ? `-${form}` : ''}"`;

/**
 * Sends the body, or 304 if the client has this ETag. Express's own check is not used, because it
 * never gives 304 to a request with `Cache-Control: no-cache`, which `fetch` adds.
 */
export function sendWithEtag(
  req: Request,
  res: Response,
  tag: string,
  type: string,
  body: () => string | Buffer,
): void {
  res.setHeader('ETag', tag);
  res.setHeader('Cache-Control', 'no-cache');
  if (clientHas(req, tag)) res.status(304).end();
  else sendBody(res, type, body());
}

export function clientHas(req: Request, tag: string): boolean {
  const known = req.headers['if-none-match'];
  return known === '*' || (known?.includes(tag) ?? false);
}

function sendBody(res: Response, type: string, body: string | Buffer): void {
  res.setHeader('Content-Type', type);
  res.setHeader('Content-Length', Buffer.byteLength(body));
  res.end(body);
}

const wantsText = (req: Request): boolean =>
  req.headers.accept !== undefined &&
  /text\//i.test(req.headers.accept) &&
  req.accepts([JSON_TYPE, TEXT_TYPE]) === TEXT_TYPE;

function gameText(game: Game, secrets: SeatSecrets): string {
  return `${makeText(pictureOf(game))}Game ${game.id}, version ${versionOf(game)}\n${secretsText(secrets)}`;
}

function secretsText(secrets: SeatSecrets): string {
  if (!('seat' in secrets))
    return Object.entries(secrets.tokens ?? {})
      .map(([seat, token]) => secretsText({ seat, token }))
      .join('');
  if (secrets.seat === null) return '';
  return secrets.token
    ? `Token of ${secrets.seat}: ${secrets.token}\n`
    : `Your seat: ${secrets.seat}\n`;
}
