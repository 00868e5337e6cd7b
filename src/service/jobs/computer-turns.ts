/** Plays the computer's turns. Its choices go through `decide` like anyone's, and only if the game has not changed since the search began. */
import { deadlineOf } from '../../game/clock';
import type { Intent } from '../../game/commands';
import { decide } from '../../game/decide';
import type { GameEvent } from '../../game/events';
import { colorOf, type Game, hasHuman, isOverdue, versionOf } from '../../game/game';
import { orThrow, Refusal } from '../../errors/refusal';
import { otherSeat, SEATS } from '../../game/seat';
import { EngineFailure } from '../../players/gomocup/outside-engine';
import type { OutsideSeats } from '../../players/gomocup/outside-seats';
import type { Lane, Pool } from '../../players/pool';
import { thinkingTime } from '../../players/time-use';
import { opposite } from '../../rules/color';
import { type ComputerSeat, computerToAct } from './next-wakeup';
import type { Ledger } from '../games/ledger';
import type { Time } from '../time';
import type { ThrottledLog } from '../throttled-log';
import type { WriteRetries } from './write-retries';

/**
 * Thinking time that is left unused, so that the move can be passed back and stored. More is left
 * when the clock could run out.
 */
const RESERVE_MS = 5;
const DEADLINE_RESERVE_MS = 100;
const ATTEMPTS = 3;

const laneOf = (game: Game): Lane => (hasHuman(game) ? 'live' : 'exhibition');

export class ComputerTurns {
  private readonly thinking = new Map<string, { version: number; controller: AbortController }>();
  private isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly pool: Pool,
    private readonly outside: OutsideSeats,
    private readonly time: Time,
    private readonly retries: WriteRetries,
    private readonly log: ThrottledLog,
  ) {}

  /**
   * Refuses a new game if its engine is unknown or too many searches are waiting. Otherwise it
   * prepares a thread for the game.
   */
  prepareFor(game: Game): void {
    const seats = SEATS.filter((seat) => game.players[seat].computer);
    for (const seat of seats) {
      const engine = game.players[seat].computer?.engine;
      if (engine && !this.outside.engines.has(engine)) {
        const known = [...this.outside.engines.keys()].join(', ') || 'none';
        throw Refusal.ofField(
          `${seat}.computer.engine`,
          `this server's outside engines are: ${known}`,
        );
      }
    }
    if (seats.length > 0) {
      this.pool.checkCapacity(laneOf(game));
      this.pool.warmUp(laneOf(game), game.settings);
    }
  }

  /**
   * Cancels the game's search if the game has changed since it began, and frees its outside engines
   * once the game is over.
   */
  cancelIfOutdated(id: string, game: Game | null): void {
    const running = this.thinking.get(id);
    if (running && (!game || versionOf(game) > running.version)) {
      running.controller.abort();
      this.thinking.delete(id);
    }
    if (!game || game.result) this.outside.release(id);
  }

  isThinking(id: string): boolean {
    return this.thinking.has(id);
  }

  /**
   * Starts a search if the computer is to act. If the search fails, a later sweep starts it again.
   */
  startIfDue(game: Game): void {
    const computer = computerToAct(game);
    if (!computer || this.isStopped || this.isThinking(game.id)) return;
    const search = { version: versionOf(game), controller: new AbortController() };
    const { signal } = search.controller;
    this.thinking.set(game.id, search);
    void this.play(game, computer, signal)
      .catch(
        (err: unknown) =>
          signal.aborted || this.log.warn({ err }, 'the computer could not play its turn'),
      )
      .finally(() => this.thinking.get(game.id) === search && this.thinking.delete(game.id));
  }

  stop(): void {
    this.isStopped = true;
    for (const { controller } of this.thinking.values()) controller.abort();
    this.outside.close();
  }

  private async play(searched: Game, computer: ComputerSeat, signal: AbortSignal): Promise<void> {
    const { seat: player, engine } = computer;
    // The protocol of outside engines has no draw offers, so the built-in engine answers those.
    const isOutside = engine !== null && searched.draw.pending !== otherSeat(player);
    const intent = isOutside
      ? await this.askOutside(searched, computer, engine, signal)
      : await this.search(searched, computer, signal);
    const arrivedAt = this.time.arrival();
    // Only the write is repeated, so a full disk does not keep the engine searching.
    await this.retries.untilWritten("store the computer's turn", () =>
      this.ledger.inOrder(searched.id, async () => {
        const stored = await this.ledger.current(searched.id);
        const { game } = stored;
        if (signal.aborted || versionOf(game) !== versionOf(searched) || isOverdue(game, arrivedAt))
          return;
        await this.ledger.append(
          stored,
          this.eventOf(game, computer, intent, isOutside, arrivedAt),
        );
      }),
    );
  }

  /** An outside engine that has failed, or has chosen an illegal move, loses the game. */
  private eventOf(
    game: Game,
    { seat: player, engine }: ComputerSeat,
    intent: Intent | EngineFailure,
    isOutside: boolean,
    arrivedAt: number,
  ): GameEvent {
    const judge = (intent: Intent): GameEvent | Refusal =>
      decide(game, { ...intent, player, arrivedAt }, this.time.now());
    const outcome = intent instanceof EngineFailure ? intent : judge(intent);
    if (!(outcome instanceof Error)) return outcome;
    if (!isOutside) throw outcome;
    this.log.warn(
      { engine, cause: outcome.message },
      `the outside engine ${engine} failed, and lost its game`,
    );
    return orThrow(
      judge({ type: 'end', winner: opposite(colorOf(game, player)), reason: 'engine_failure' }),
    );
  }

  /**
   * Searches with the built-in engine. If its thread crashes, the pool replaces the thread and the
   * search is tried again.
   */
  private async search(game: Game, computer: ComputerSeat, signal: AbortSignal): Promise<Intent> {
    const { seat, level } = computer;
    // Two computers with no clock keep nobody waiting, and each search can take its full time.
    const isUrgent = hasHuman(game) || game.clock !== null;
    for (let attempt = 1; ; attempt++) {
      const timeMs = this.timeFor(game, computer);
      try {
        return await this.pool.runAdmitted(
          laneOf(game),
          'turn',
          { game, seat, level, timeMs, answerBy: isUrgent ? Date.now() + timeMs : Infinity },
          signal,
          isUrgent ? timeMs / 2 : undefined,
        );
      } catch (error) {
        if (attempt === ATTEMPTS || error instanceof Refusal || signal.aborted) throw error;
      }
    }
  }

  private async askOutside(
    game: Game,
    computer: ComputerSeat,
    engine: string,
    signal: AbortSignal,
  ): Promise<Intent | EngineFailure> {
    try {
      const point = await this.outside.move(
        game,
        engine,
        () => this.timeFor(game, computer),
        signal,
      );
      return point ? { type: 'move', point } : { type: 'pass' };
    } catch (error) {
      if (error instanceof EngineFailure) return error;
      throw error;
    }
  }

  private timeFor({ clock }: Game, { seat, timeMs }: ComputerSeat): number {
    const deadline = (clock?.running ?? seat) === seat ? deadlineOf(clock) : null;
    const untilDeadline = deadline === null ? Infinity : deadline - this.time.now();
    const moveMs = Math.min(
      timeMs,
      Math.max(untilDeadline - DEADLINE_RESERVE_MS, untilDeadline / 2),
    );
    return thinkingTime(
      { moveMs, gameMs: clock?.remainingMs?.[seat] ?? null, incrementMs: clock?.incrementMs ?? 0 },
      RESERVE_MS,
    );
  }
}
