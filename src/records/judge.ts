/** From a record to a finished game, through the same `decide` as live play. */
import { deadlineOf } from '../game/clock';
import type { Command } from '../game/commands';
import { decide } from '../game/decide';
import { evolve } from '../game/evolve';
import { colorOf, type Game, newGame } from '../game/game';
import { orThrow, Refusal } from '../game/refusal';
import { bySeat } from '../game/seat';
import {
  ANONYMOUS,
  BASE_SETTINGS,
  checkSettings,
  MAX_EVENT_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
  type Settings,
} from '../game/settings';
import { turnOf } from '../game/turn';
import { parsePoint, PASS } from '../rules/point';
import { MAX_MOVES, MAX_SIZE, MIN_SIZE } from '../rules/rule-set';
import { nextIntent } from './opening-script';
import { type Format, type GameRecord, type Hints, type LoggedCommand, unreadable } from './record';
import { statedResultOf } from './wording';

export const WARNINGS = [
  'rules_assumed',
  'result_differs',
  'moves_after_end',
  'played_past_forbidden',
  'opening_not_rebuilt',
] as const;
export type Warning = (typeof WARNINGS)[number];

export interface Judged {
  readonly game: Game;
  readonly warnings: readonly Warning[];
}

export interface Arrival {
  readonly id: string;
  readonly now: number;
  readonly source: Format;
  readonly visibility: Settings['visibility'];
}

const USUAL_SIZES = [15, 19, 20, 26];

export function judgeRecord(record: GameRecord, hints: Hints, arrival: Arrival): Judged | Refusal {
  const attempt = (opening: Settings['opening'], warnings: Warning[]): Judged | Refusal => {
    try {
      return new Hearing(
        record,
        settingsOf(record, hints, opening, arrival),
        arrival,
        warnings,
      ).run();
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  };
  const assumed: Warning[] = (record.rules ?? hints.rules) ? [] : ['rules_assumed'];
  if (!record.clues) return attempt('free', assumed);
  const rebuilt = record.clues.opening && attempt(record.clues.opening, assumed);
  return rebuilt && !(rebuilt instanceof Refusal)
    ? rebuilt
    : attempt('free', [...assumed, 'opening_not_rebuilt']);
}

function settingsOf(
  record: GameRecord,
  hints: Hints,
  opening: Settings['opening'],
  { source, visibility }: Arrival,
): Settings {
  if (record.moves.length > MAX_MOVES)
    throw unreadable(`It has ${record.moves.length} moves, more than any game.`);
  const rules = record.rules ?? hints.rules ?? 'freestyle';
  const size = record.size ?? hints.size ?? smallestSize(record.moves);
  if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE)
    throw unreadable(`Its board size is ${size}, and sizes here are ${MIN_SIZE} to ${MAX_SIZE}.`);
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
      name: fit(settings.players[seat].name, MAX_NAME_LENGTH),
    })),
    info: {
      event: fit(given(event), MAX_EVENT_LENGTH),
      round: fit(given(round), MAX_NAME_LENGTH),
      playedAt: playedAt ?? null,
      note: fit(given(note), MAX_NOTE_LENGTH),
    },
  });
  if (checked instanceof Refusal) throw unreadable(checked.message);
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

const unlessBlank = (text?: string | null): string | null => (text?.trim() ? text : null);

/** A file's text within the limits that the API sets on the same field. */
function fit(text: string | null, maxLength: number): string | null {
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

class Hearing {
  private game: Game;
  private readonly warnings: Set<Warning>;

  constructor(
    private readonly record: GameRecord,
    settings: Settings,
    { id, now }: Arrival,
    warnings: readonly Warning[],
  ) {
    this.game = newGame(id, settings, now);
    this.warnings = new Set(warnings);
  }

  run(): Judged {
    const { log, result: stated } = this.record;
    if (log) this.followLog(log.commands);
    else this.followMoves();
    if (!this.game.result) {
      const winner = stated === 'draw' ? null : stated;
      const command: Command = {
        type: 'end',
        player: turnOf(this.game).player,
        winner,
        reason: stated ? 'recorded' : 'unknown',
      };
      this.apply({ command, at: null }, true);
    }
    if (stated && stated !== statedResultOf(this.game)) this.warnings.add('result_differs');
    return { game: log ? this.game : this.withNames(), warnings: [...this.warnings] };
  }

  private followMoves(): void {
    const { moves, clues } = this.record;
    while (this.game.moves.length < moves.length) {
      if (this.game.result) return this.dropRest();
      const command = { ...nextIntent(this.game, moves, clues), player: turnOf(this.game).player };
      this.apply({ command, at: null }, this.game.moves.length === moves.length - 1);
    }
    // A swap may be the last thing that happened.
    const swapsTaken = this.game.events.filter(({ type }) => type === 'choose_color').length;
    if (
      clues &&
      swapsTaken < clues.swaps.length &&
      !this.game.result &&
      turnOf(this.game).actions.includes('choose_color')
    ) {
      this.apply(
        {
          command: { ...nextIntent(this.game, moves, clues), player: turnOf(this.game).player },
          at: null,
        },
        false,
      );
    }
  }

  private followLog(commands: readonly LoggedCommand[]): void {
    for (const [index, logged] of commands.entries()) {
      if (this.game.result) return logged.command.type === 'end' ? undefined : this.dropRest();
      const { command } = logged;
      const fitted =
        command.type === 'join'
          ? { ...command, name: fit(command.name, MAX_NAME_LENGTH) }
          : command;
      this.apply({ ...logged, command: fitted }, index === commands.length - 1);
    }
    const played = this.game.moves.map(({ point }) => point);
    const differs = this.record.moves.findIndex((move, index) => move !== played[index]);
    if (differs >= 0 || played.length > this.record.moves.length) {
      throw unreadable(
        `Its moves and its events disagree, from move ${differs >= 0 ? differs + 1 : this.record.moves.length + 1}.`,
      );
    }
  }

  private dropRest(): void {
    if (this.game.result?.reason === 'five' && this.warnings.has('rules_assumed')) {
      throw unreadable(
        `Move ${this.game.moves.length} wins under freestyle rules, yet the game goes on. The file does not state its rules: give them with ?rules= or --rules.`,
      );
    }
    const points = this.record.moves
      .filter((move) => move !== PASS)
      .map((move) => JSON.stringify(move));
    if (points.length - new Set(points).size > 1) {
      throw unreadable(
        `The game ends at move ${this.game.moves.length}, and the moves after it repeat earlier points. If they are another game, put a title between the two.`,
      );
    }
    this.warnings.add('moves_after_end');
  }

  private apply({ command, at, remainingMs }: LoggedCommand, isLast: boolean): void {
    const { game, record } = this;
    // An event's date can be after the deadline: it is when the server got to it, not when it came.
    const arrivedAt =
      at === null || command.type === 'timeout'
        ? undefined
        : Math.min(at, (deadlineOf(game.clock) ?? Infinity) - 1);
    const rule = (forbiddenStones: boolean): ReturnType<typeof decide> =>
      decide(game, { ...command, arrivedAt }, at, { symmetricOffers: true, forbiddenStones });
    let outcome = rule(false);
    // Over the board, White must claim a forbidden stone.
    const wasClaimed = isLast && (record.result === null || record.result === 'white');
    if (
      !(outcome instanceof Refusal) &&
      outcome.result?.reason === 'forbidden_move' &&
      !wasClaimed
    ) {
      this.warnings.add('played_past_forbidden');
      outcome = rule(true);
    }
    if (outcome instanceof Refusal) {
      const place = record.log
        ? `Event ${game.events.length + 1}`
        : `Move ${game.moves.length + 1}`;
      outcome = new Refusal(outcome.code, `${place}: ${outcome.message}`);
    }
    const event = orThrow(outcome);
    this.game = evolve(game, event.remainingMs && remainingMs ? { ...event, remainingMs } : event);
  }

  /** Files name the final colours, and only now is it known which seat ended with which. */
  private withNames(): Game {
    const { game } = this;
    const players = bySeat((seat) => ({
      ...ANONYMOUS,
      name: fit(unlessBlank(this.record.names?.[colorOf(game, seat)]), MAX_NAME_LENGTH),
    }));
    return { ...game, players, settings: { ...game.settings, players } };
  }
}
