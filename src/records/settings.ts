/** The settings of an imported game: what its file states, then the caller's hints, then a guess. */
import { Refusal } from '../errors/refusal';
import { tidyName } from '../game/names';
import { bySeat } from '../game/seat';
import {
  BASE_SETTINGS,
  checkSettings,
  MAX_EVENT_NAME_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  type Settings,
} from '../game/settings';
import { parsePoint, PASS } from '../rules/point';
import { MAX_MOVES, MAX_SIZE, MIN_SIZE } from '../rules/rule-set';
import { type GameRecord, type Hints, unreadable } from './record';

const USUAL_SIZES = [15, 19, 20, 26];
/** Tidying a name of any length could take long, and only its start is kept. */
const LONGEST_TIDIED_NAME = 10_000;

export function settingsOf(
  record: GameRecord,
  hints: Hints,
  opening: Settings['opening'],
  { source, visibility }: Pick<Settings, 'source' | 'visibility'>,
): Settings {
  if (record.moves.length > MAX_MOVES)
    throw unreadable('too_long', `It has ${record.moves.length} moves, more than any game.`, {
      count: record.moves.length,
      limit: MAX_MOVES,
    });
  const rules = record.rules ?? hints.rules ?? 'freestyle';
  const size = record.size ?? hints.size ?? smallestSize(record.moves);
  if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE)
    throw unreadable(
      'unsupported_size',
      `Its board size is ${size}, and sizes here are ${MIN_SIZE} to ${MAX_SIZE}.`,
      { size },
    );
  const { event, round, playedAt, note } = record.info ?? {};
  // Only our own format tells an empty field from an absent one.
  const given = (text?: string | null): string | null =>
    record.log ? (text ?? null) : unlessBlank(text);
  const settings = record.log?.settings ?? {
    ...BASE_SETTINGS,
    rules,
    size,
    opening,
    onForbidden: rules === 'renju' ? 'lose' : 'reject',
  };
  const checked = checkSettings({
    ...settings,
    source,
    visibility,
    players: bySeat((seat) => ({
      ...settings.players[seat],
      name: cleanAndTruncate(settings.players[seat].name, MAX_NAME_LENGTH),
    })),
    info: {
      event: cleanAndTruncate(given(event), MAX_EVENT_NAME_LENGTH),
      round: cleanAndTruncate(given(round), MAX_NAME_LENGTH),
      playedAt: playedAt ?? null,
      note: cleanAndTruncate(given(note), MAX_NOTE_LENGTH),
    },
  });
  if (checked instanceof Refusal)
    throw unreadable('conflicting_settings', checked.message, { errors: checked.facts.errors });
  return checked;
}

function smallestSize(moves: GameRecord['moves']): number {
  const extents = moves
    .filter((move) => move !== PASS)
    .map((move) => {
      if (typeof move !== 'string') return Math.max(move.row, move.col);
      return Math.max(parsePoint(move, MAX_SIZE).col, Number(move.slice(1)));
    });
  return USUAL_SIZES.find((size) => extents.every((extent) => extent <= size)) ?? MAX_SIZE;
}

export const unlessBlank = (text?: string | null): string | null => (text?.trim() ? text : null);

export const importedName = (name?: string | null): string | null =>
  cleanAndTruncate(
    unlessBlank(tidyName(name?.slice(0, LONGEST_TIDIED_NAME) ?? '')),
    MAX_NAME_LENGTH,
  );

/**
 * Makes a file's text acceptable to the API: NUL and unpaired surrogates are replaced, and text
 * longer than `maxLength` is cut short with an ellipsis.
 */
export function cleanAndTruncate(text: string | null, maxLength: number): string | null {
  if (text === null) return null;
  const characters = [
    ...text
      .slice(0, 2 * maxLength + 2)
      .toWellFormed()
      .replaceAll('\0', '\uFFFD'),
  ];
  return characters.length > maxLength
    ? `${characters.slice(0, maxLength - 1).join('')}…`
    : characters.join('');
}
