/**
 * Replays a record through the game's rules, one action at a time, and collects a warning for each
 * irregularity that it tolerates.
 */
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
import { countColorChoices, nextIntent } from './next-intent';
import { type GameRecord, type LoggedCommand, unreadable, type Warning } from './record';
import { cleanAndTruncate, importedName } from './settings';
import { parseManner, statedResultOf } from './metadata';

export interface JudgedRecord {
  readonly game: Game;
  readonly warnings: readonly Warning[];
}

export class RecordReplay {
  private readonly warnings: Set<Warning>;
  private readonly events: GameEvent[] = [];

  constructor(
    private readonly record: GameRecord,
    private game: Game,
    warnings: readonly Warning[],
  ) {
    this.warnings = new Set(warnings);
  }

  run(): JudgedRecord {
    const { log, result: stated } = this.record;
    if (log) this.replayLog(log.commands);
    else this.replayMoves();
    if (!this.game.result) this.endAsStated();
    if (stated && stated !== statedResultOf(this.game)) this.warnings.add('result_differs');
    return { game: log ? this.game : this.withNames(), warnings: [...this.warnings] };
  }

  private endAsStated(): void {
    const { result: stated, resultText = '' } = this.record;
    const winner = stated === 'draw' ? null : stated;
    const command: Command = {
      type: 'end',
      player: turnOf(this.game).player,
      winner,
      reason: stated ? 'recorded' : 'unknown',
      manner: winner ? parseManner(resultText) : undefined,
    };
    this.apply({ command, at: null }, true);
  }

  private replayMoves(): void {
    const { moves, openingDetails } = this.record;
    const lastStone = moves.findLastIndex((move) => move !== PASS);
    while (this.game.moves.length < moves.length) {
      if (this.game.result) return this.ignoreMovesAfterEnd();
      this.applyNextAction(this.game.moves.length === moves.length - 1);
      // Two passes end the play even where they do not decide the result, so no stone may follow.
      const count = this.game.moves.length;
      const hasTwoPasses = moves[count - 1] === PASS && moves[count - 2] === PASS;
      if (hasTwoPasses && count <= lastStone && !this.game.result) this.endAsStated();
    }
    // A swap may be the last thing that happened.
    const { game } = this;
    const isSwapLeft = countColorChoices(game) < (openingDetails?.swaps.length ?? 0);
    if (isSwapLeft && !game.result && turnOf(game).actions.includes('choose_color'))
      this.applyNextAction(false);
  }

  private applyNextAction(isLast: boolean): void {
    const { game, record } = this;
    const command = {
      ...nextIntent(game, record.moves, record.openingDetails),
      player: turnOf(game).player,
    };
    this.apply({ command, at: null }, isLast);
  }

  private replayLog(commands: readonly LoggedCommand[]): void {
    for (const [index, logged] of commands.entries()) {
      if (this.game.result)
        return logged.command.type === 'end' ? undefined : this.ignoreMovesAfterEnd();
      const { command } = logged;
      const cleaned =
        command.type === 'join'
          ? { ...command, name: cleanAndTruncate(command.name, MAX_NAME_LENGTH) }
          : command;
      this.apply({ ...logged, command: cleaned }, index === commands.length - 1);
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

  /**
   * Handles moves recorded after the game's end. They are ignored with a warning, unless they
   * suggest that the wrong rules were assumed or that two games were joined.
   */
  private ignoreMovesAfterEnd(): void {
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
    // An event is dated when the server processed it, which can be after the deadline even though
    // the request arrived in time. So the arrival time is set to just before the deadline at the
    // latest.
    const arrivedAt =
      at === null || command.type === 'timeout'
        ? undefined
        : Math.min(at, (deadlineOf(game.clock) ?? Infinity) - 1);
    const decideWith = (forbiddenStones: boolean): ReturnType<typeof decide> =>
      decide(game, { ...command, arrivedAt }, at, {
        symmetricOffers: true,
        incrementsKept: true,
        passesDoNotDraw: record.result === 'black' || record.result === 'white',
        forbiddenStones,
      });
    let outcome = decideWith(false);
    // In over-the-board Renju, a forbidden move loses only if White claims it. It is taken as
    // claimed if the record ends there and states no other result.
    const wasClaimed = isLast && (record.result === null || record.result === 'white');
    if (
      !(outcome instanceof Refusal) &&
      outcome.result?.reason === 'forbidden_move' &&
      !wasClaimed
    ) {
      this.warnings.add('played_past_forbidden');
      outcome = decideWith(true);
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

  /**
   * Files name the players by their final colours, so names can be given to seats only after all
   * swaps have been replayed.
   */
  private withNames(): Game {
    const { game } = this;
    const players = bySeat((seat) => ({
      ...ANONYMOUS,
      name: importedName(this.record.names?.[colorOf(game, seat)]),
    }));
    return { ...game, players, settings: { ...game.settings, players } };
  }
}
