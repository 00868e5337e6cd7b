/** Who played a game of a file, so that an import's report can say which game it means. */
import { Refusal } from '../../errors/refusal';
import { type Game, seatOf } from '../../game/game';
import { type Entry, type GameRecord, UnreadableGame } from '../../records/record';
import { importedName } from '../../records/settings';
import { type Color, COLORS } from '../../rules/color';

export interface NamedPlayer {
  readonly name: string;
  /** Null where the file does not say. */
  readonly color: Color | null;
}

/** A psq file names its players without their colours, so its reader puts them in the note. */
const PLAYERS_NOTE = /^Played by (.+); the file does not say who had Black\.$/;

function playersInNote(note: string | null | undefined): NamedPlayer[] {
  const names = PLAYERS_NOTE.exec(note ?? '')?.[1].split(' and ');
  // A name that contains "and" leaves the split in doubt.
  return names?.length === 2 ? names.flatMap((name) => named(name, null)) : [];
}

function named(given: string | null | undefined, color: Color | null): NamedPlayer[] {
  const name = importedName(given);
  return name === null ? [] : [{ name, color }];
}

export function playersOfGame(game: Game): NamedPlayer[] {
  const players = COLORS.flatMap((color) => named(game.players[seatOf(game, color)].name, color));
  return players.length > 0 ? players : playersInNote(game.settings.info.note);
}

/** For a game that failed. Our own format names seats, whose colours only a replay could tell. */
export function playersOfEntry(entry: Entry): NamedPlayer[] {
  if (entry instanceof Refusal) return entry instanceof UnreadableGame ? byColor(entry.names) : [];
  const players = entry.log
    ? Object.values(entry.log.settings.players).flatMap(({ name }) => named(name, null))
    : byColor(entry.names);
  return players.length > 0 ? players : playersInNote(entry.info?.note);
}

const byColor = (names: GameRecord['names']): NamedPlayer[] =>
  COLORS.flatMap((color) => named(names?.[color], color));
