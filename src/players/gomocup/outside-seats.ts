/** The operator's outside engines, run in a bounded number of processes. */
import type { Game } from '../../game/game';
import type { Point } from '../../rules/point';
import { moveListOf } from '../stones';
import { EngineFailure, OutsideEngine } from './outside-engine';

/** Programs' paths by the names that games use. */
export type EngineList = ReadonlyMap<string, string>;

const MAX_PROCESSES = 4;
const IDLE_MS = 5 * 60_000;
/** A move may be this late before its engine counts as hung. */
const TOLERANCE_MS = 5000;
const INHERITED_VARIABLES = /^(PATH|HOME|LANG|LC_\w+|TMPDIR|TEMP|TMP|SYSTEMROOT|LD_LIBRARY_PATH)$/i;

/**
 * Holds at most one engine process. Games that share a slot take turns, and the process is
 * restarted whenever the game changes.
 */
interface ProcessSlot {
  owner: string | null;
  engine: OutsideEngine | null;
  idleTimer?: NodeJS.Timeout;
  waiting: number;
  lastUsed: number;
  queueTail: Promise<unknown>;
}

export class OutsideSeats {
  private readonly slots: ProcessSlot[] = Array.from({ length: MAX_PROCESSES }, () => ({
    owner: null,
    engine: null,
    waiting: 0,
    lastUsed: 0,
    queueTail: Promise.resolve(),
  }));
  private uses = 0;

  constructor(readonly engines: EngineList) {}

  /**
   * Asks the engine for a move, and rejects with an `EngineFailure` if the program is at fault.
   * `timeMs` is a function because the move may first have to wait for a slot.
   */
  move(game: Game, name: string, timeMs: () => number, signal: AbortSignal): Promise<Point | null> {
    const owner = `${game.id} ${name}`;
    const slot =
      this.slots.find((slot) => slot.owner === owner) ??
      this.slots.toSorted((a, b) => a.waiting - b.waiting || a.lastUsed - b.lastUsed)[0];
    slot.waiting++;
    slot.lastUsed = ++this.uses;
    const move = slot.queueTail.then(async () => {
      signal.throwIfAborted();
      const clear = (): void => this.clear(slot);
      clearTimeout(slot.idleTimer);
      signal.addEventListener('abort', clear);
      try {
        const engine =
          slot.owner === owner && slot.engine
            ? slot.engine
            : await this.startEngine(slot, owner, game, name);
        const allowed = timeMs();
        const point = await engine.move(moveListOf(game.moves), allowed, allowed + TOLERANCE_MS);
        slot.idleTimer = setTimeout(clear, IDLE_MS).unref();
        return point;
      } catch (error) {
        clear();
        throw error;
      } finally {
        signal.removeEventListener('abort', clear);
      }
    });
    slot.queueTail = move.catch(() => {}).then(() => slot.waiting--);
    return move;
  }

  release(gameId: string): void {
    for (const slot of this.slots) if (slot.owner?.startsWith(gameId)) this.clear(slot);
  }

  close(): void {
    for (const slot of this.slots) this.clear(slot);
  }

  private async startEngine(
    slot: ProcessSlot,
    owner: string,
    { settings }: Game,
    name: string,
  ): Promise<OutsideEngine> {
    this.clear(slot);
    const path = this.engines.get(name);
    if (path === undefined) throw new EngineFailure(`The engine ${name} is not in ENGINES.`);
    // The engine inherits only a few variables, because the server's environment contains secrets.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([variable]) => INHERITED_VARIABLES.test(variable)),
    );
    const engine = new OutsideEngine([path], settings.rules, settings.size, env);
    Object.assign(slot, { owner, engine });
    await engine.reset();
    return engine;
  }

  private clear(slot: ProcessSlot): void {
    clearTimeout(slot.idleTimer);
    slot.engine?.close();
    Object.assign(slot, { owner: null, engine: null });
  }
}
