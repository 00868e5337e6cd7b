/** Writes many games as one file, piece by piece, so that the file need not fit in memory. */
import { orRefusal, Refusal } from '../errors/refusal';
import type { Game } from '../game/game';
import type { GameSummary } from '../game/view';
import { STANDARD_SIZE } from '../rules/rule-set';
import { gameElement, RIF_END, RIF_START, RifTables } from './codecs/rif-writer';
import { CODECS } from './read';
import { writeRecord } from './write';

export const COLLECTION_FORMATS = ['json', 'sgf', 'rif'] as const;
export type CollectionFormat = (typeof COLLECTION_FORMATS)[number];

/** Two readings of one list, which may change between them. */
export interface GameList {
  summaries(): AsyncIterable<readonly GameSummary[]>;
  games(): AsyncIterable<Game>;
}

export interface Collection {
  readonly fileName: string;
  readonly mediaType: string;
  readonly pieces: AsyncIterable<string>;
}

export function writeCollection(format: CollectionFormat, list: GameList): Collection {
  const { extension, mediaType } =
    format === 'json' ? { extension: 'jsonl', mediaType: 'application/x-ndjson' } : CODECS[format];
  const write = { json: jsonLines, sgf: sgfTrees, rif: rifDatabase }[format];
  return { fileName: `gomoku-games.${extension}`, mediaType, pieces: write(list) };
}

/**
 * The answer has begun by the time a game turns out not to fit, so the file itself has to say so. The
 * note has nothing that could start an SGF tree or end an XML comment, though an id may have two hyphens in a row.
 */
const leftOut = ({ id }: Game, { message }: Refusal): string =>
  `Left out: /games/${id.replaceAll('--', '-%2D')} because ${message.replace(/[^\w ,.:]/g, '')}`;

async function* jsonLines(list: GameList): AsyncGenerator<string> {
  for await (const game of list.games()) yield writeRecord(game, 'json').text;
}

/** Readers skip what stands between two trees. */
async function* sgfTrees(list: GameList): AsyncGenerator<string> {
  for await (const game of list.games()) {
    const written = orRefusal(() => writeRecord(game, 'sgf'));
    yield written instanceof Refusal ? `${leftOut(game, written)}\n` : written.text;
  }
}

/** The tables must come before the games, so the list is read twice. */
async function* rifDatabase(list: GameList): AsyncGenerator<string> {
  const tables = new RifTables();
  for await (const page of list.summaries()) {
    for (const game of page) if (game.size === STANDARD_SIZE) tables.cite(game);
    // This lets the caller notice that the client has gone.
    yield '';
  }
  yield `${RIF_START}${tables.write()}<games>\n`;

  // A game that was made or joined since the first reading may cite new rows. It follows them, at the end.
  const late: string[] = [];
  let count = 0;
  for await (const game of list.games()) {
    const alone = orRefusal(() => writeRecord(game, 'rif'));
    if (alone instanceof Refusal) {
      yield `<!-- ${leftOut(game, alone)} -->\n`;
      continue;
    }
    const text = `${gameElement(game, ++count, tables)}\n`;
    if (tables.citesUnwrittenRows({ ...game.settings, players: game.players })) late.push(text);
    else yield text;
  }
  yield '</games>\n';
  if (late.length > 0) yield `${tables.write()}<games>\n${late.join('')}</games>\n`;
  yield RIF_END;
}
