/**
 * The format-independent record that every codec produces. Its moves have not yet been checked
 * against the rules.
 */
import type { GameEvent } from '../game/events';
import type { Command } from '../game/commands';
import type { Game } from '../game/game';
import type { Opening } from '../game/openings/protocols';
import { type Facts, orRefusal, Refusal } from '../errors/refusal';
import type { KindOf } from '../errors/kinds';
import type { Info, Settings } from '../game/settings';
import type { Color } from '../rules/color';
import type { Point } from '../rules/point';
import type { RuleName } from '../rules/rule-set';

export const FORMATS = ['sgf', 'psq', 'pos', 'rif', 'json', 'playok', 'c5', 'link', 'sav'] as const;
export const EXPORT_FORMATS = ['sgf', 'psq', 'pos', 'rif', 'json'] as const;
export type Format = (typeof FORMATS)[number];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const WARNINGS = [
  'rules_assumed',
  'result_differs',
  'moves_after_end',
  'played_past_forbidden',
  'opening_not_rebuilt',
  'variations_dropped',
  'comments_dropped',
  'result_not_understood',
  'date_not_understood',
  'encoding_guessed',
  'lines_joined',
] as const;
export type Warning = (typeof WARNINGS)[number];

export type StatedResult = Color | 'draw' | null;

/** What a file says of the opening protocol. */
export interface OpeningDetails {
  /** Null for a protocol that is named but unknown here, or that the file gives no steps for. */
  readonly opening: Opening | null;
  /** For each chance to swap, in order, whether it was taken. */
  readonly swaps: readonly boolean[];
  /** The fifth moves that were offered and not selected. */
  readonly otherFifths: readonly string[];
  /** In Swap2: two more stones were placed. */
  readonly placesTwo: boolean;
}

export interface LoggedCommand extends Pick<GameEvent, 'at' | 'remainingMs'> {
  readonly command: Command;
}

/** Null or absent means that the file does not say. */
export interface GameRecord {
  readonly rules: RuleName | null;
  readonly size: number | null;
  /** In turn from Black's first: notation, `pass`, or a row and column. */
  readonly moves: readonly (string | Point)[];
  readonly result: StatedResult;
  /** The result and the date as the file words them, whether or not they were understood. */
  readonly resultText?: string;
  readonly dateText?: string;
  /** The first release read some records otherwise. These two help to recognise what it stored. */
  readonly rulesText?: string;
  readonly isResultAmongMoves?: boolean;
  /** What the reader had to drop or guess. */
  readonly warnings?: readonly Warning[];
  /** By the colours that the players ended with. */
  readonly names?: Partial<Record<Color, string | null>>;
  readonly info?: Partial<Info>;
  readonly openingDetails?: OpeningDetails;
  /** Our own format's settings and whole log. The log is replayed, and `moves` must agree with it. */
  readonly log?: { readonly settings: Settings; readonly commands: readonly LoggedCommand[] };
}

/** A game of a file, or why it cannot be read. */
export type Entry = GameRecord | Refusal;

/**
 * A null entry is yielded after each long stretch of text, to give the server a chance to do other
 * work.
 */
export type Entries = Iterable<Entry | null>;

/**
 * What the caller says about a file. Rules and a size apply only where the file does not state its
 * own.
 */
export interface Hints {
  readonly rules?: RuleName;
  readonly size?: number;
  readonly format?: Format;
  readonly encoding?: string;
}

export interface Codec {
  /** Matches text that identifies a file as this format. */
  readonly signature: RegExp;
  /** Reads piece by piece, so that an archive of any size fits in memory. */
  read(text: Iterable<string>, hints: Hints): Entries;
}

/** Moves that were not played, in notation, and what they show. */
export interface Variation {
  readonly points: readonly string[];
  readonly comment: string;
}

export interface Annotations {
  /** About the game as a whole. */
  readonly comment: string;
  /** One for each move. Its variations start from the position before that move. */
  readonly moves: readonly {
    readonly comment: string;
    readonly variations: readonly Variation[];
  }[];
}

export interface ExportCodec extends Codec {
  readonly extension: string;
  readonly mediaType: string;
  /** Only SGF has a place for annotations. */
  write(game: Game, annotations?: Annotations): string;
}

export const unreadable = (
  kind: KindOf<'unreadable_record'>,
  cause: string,
  facts: Facts = {},
): Refusal => new Refusal('unreadable_record', cause, { kind, ...facts });

/** A game whose moves could not be read, but whose players could. */
export class UnreadableGame extends Refusal {
  constructor(
    { code, message, facts }: Refusal,
    readonly names: GameRecord['names'],
  ) {
    super(code, message, facts);
  }
}

/**
 * Reads one game and returns a refusal as a value, so that one bad game does not stop the rest of
 * the file. With `names`, the import's report can say whose game it was.
 */
export function entryOf(read: () => GameRecord, names?: GameRecord['names']): Entry {
  const entry = orRefusal(read);
  return entry instanceof Refusal && names ? new UnreadableGame(entry, names) : entry;
}

/** A piece of the file, short enough for a message. It is a copy, since a slice would keep the whole in memory. */
export const excerpt = (text: string): string =>
  [...text.slice(0, 40).toWellFormed(), text.length > 40 ? '…' : ''].join('');

export const quote = (text: string): string => JSON.stringify(excerpt(text));

/** `problem` completes a sentence that starts with the text, as in "is not a point". */
export const notAMove = (moveNumber: number, text: string, problem: string): Refusal =>
  unreadable('not_a_move', `Move ${moveNumber}: ${quote(text)} ${problem}.`, {
    moveNumber,
    text: excerpt(text),
  });

/** Text for an exported file, which may well be printed in a terminal. Tabs and line ends stay. */
export const withoutControls = (text: string): string =>
  text.replace(/(?![\t\n\r])\p{Cc}/gu, '\uFFFD');
