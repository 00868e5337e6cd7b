/** Plays a record out before the referee, step by step, and notes what had to be overlooked. */
import { deadlineOf } from '../game/clock';
import type { Command } from '../game/commands';
import { decide } from '../game/decide';
import type { GameEvent } from '../game/events';
import { applyEvent } from '../game/evolve';
import { colorOf, type Game } from '../game/game';
import { Refusal } from '../errors/refusal';
import { bySeat } from '../game/seat';
import { ANONYMOUS, MAX_NAME_LENGTH } from '../game/settings';
import { turnOf } from '../game/turn';
import { PASS } from '../rules/point';
import { colorChoices, nextIntent } from './opening-script';
import { type GameRecord, type LoggedCommand, unreadable, type Warning } from './record';
import { fit, unlessBlank } from './settings';
import { statedResultOf } from './wording';

export interface Judged {
  readonly game: Game;
  readonly warnings: readonly Warning[];
}

export class Hearing {
  private readonly warnings: Set<Warning>;
  private readonly events: GameEvent[] = [];

  constructor(
    private readonly record: GameRecord,
    private game: Game,
    warnings: readonly Warning[],
  ) {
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
      this.takeNextStep(this.game.moves.length === moves.length - 1);
    }
    // A swap may be the last thing that happened.
    const { game } = this;
    const isSwapLeft = colorChoices(game) < (clues?.swaps.length ?? 0);
    if (isSwapLeft && !game.result && turnOf(game).actions.includes('choose_color'))
      this.takeNextStep(false);
  }

  private takeNextStep(isLast: boolean): void {
    const { game, record } = this;
    const command = {
      ...nextIntent(game, record.moves, record.clues),
      player: turnOf(game).player,
    };
    this.apply({ command, at: null }, isLast);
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
      const moveNumber = 1 + (differs >= 0 ? differs : this.record.moves.length);
      throw unreadable(
        'contradicts_itself',
        `Its moves and its events disagree, from move ${moveNumber}.`,
        { moveNumber },
      );
    }
  }

  private dropRest(): void {
    if (this.game.result?.reason === 'five' && this.warnings.has('rules_assumed')) {
      throw unreadable(
        'rules_needed',
        `Move ${this.game.moves.length} wins under freestyle rules, yet the game goes on. The file does not state its rules: give them with ?rules= or --rules.`,
        { moveNumber: this.game.moves.length },
      );
    }
    const points = this.record.moves
      .filter((move) => move !== PASS)
      .map((move) => JSON.stringify(move));
    if (points.length - new Set(points).size > 1) {
      throw unreadable(
        'games_joined',
        `The game ends at move ${this.game.moves.length}, and the moves after it repeat earlier points. If they are another game, put a title between the two.`,
        { moveNumber: this.game.moves.length + 1 },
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
      decide(game, { ...command, arrivedAt }, at, {
        symmetricOffers: true,
        incrementsKept: true,
        forbiddenStones,
      });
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
      const [eventNumber, moveNumber] = [game.events.length + 1, game.moves.length + 1];
      throw record.log
        ? outcome.reworded(`Event ${eventNumber}: ${outcome.message}`, { eventNumber, moveNumber })
        : outcome.reworded(`Move ${moveNumber}: ${outcome.message}`, { moveNumber });
    }
    const changesClock = outcome.remainingMs ?? (game.clock?.remainingMs && 'removed' in outcome);
    const event = changesClock && remainingMs ? { ...outcome, remainingMs } : outcome;
    this.events.push(event);
    this.game = applyEvent(game, event, this.events);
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
