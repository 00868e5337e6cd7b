/** The operator's outside engines, run in a bounded number of processes. */
import type { Game } from '../../game/game';
import type { Point } from '../../rules/point';
import { moveListOf } from '../stones';
import { EngineFailure, OutsideEngine } from './outside-engine';

/** Programs' paths by the names that games use. */
export type EngineList = ReadonlyMap<string, string>;

const MOST_PROCESSES = 4;
const IDLE_MS = 5 * 60_000;
/** A move may be this late before its engine counts as hung. */
const TOLERANCE_MS = 5000;
const PASSED_ON = /^(PATH|HOME|LANG|LC_\w+|TMPDIR|TEMP|TMP|SYSTEMROOT|LD_LIBRARY_PATH)$/i;

/** Room for one process. Games that share a desk take turns, and the process is started anew. */
interface Desk {
  owner: string | null;
  engine: OutsideEngine | null;
  idleTimer?: NodeJS.Timeout;
  waiting: number;
  lastUsed: number;
  tail: Promise<unknown>;
}

export class OutsideSeats {
  private readonly desks: Desk[] = Array.from({ length: MOST_PROCESSES }, () => ({
    owner: null,
    engine: null,
    waiting: 0,
    lastUsed: 0,
    tail: Promise.resolve(),
  }));
  private uses = 0;

  constructor(readonly engines: EngineList) {}

  /** Rejects with an `EngineFailure` if the program is at fault. `timeMs` is asked when its turn comes. */
  move(game: Game, name: string, timeMs: () => number, signal: AbortSignal): Promise<Point | null> {
    const owner = `${game.id} ${name}`;
    const desk =
      this.desks.find((desk) => desk.owner === owner) ??
      this.desks.toSorted((a, b) => a.waiting - b.waiting || a.lastUsed - b.lastUsed)[0];
    desk.waiting++;
    desk.lastUsed = ++this.uses;
    const move = desk.tail.then(async () => {
      signal.throwIfAborted();
      const clear = (): void => this.clear(desk);
      clearTimeout(desk.idleTimer);
      signal.addEventListener('abort', clear);
      try {
        const engine =
          desk.owner === owner && desk.engine
            ? desk.engine
            : await this.seat(desk, owner, game, name);
        const allowed = timeMs();
        const point = await engine.move(moveListOf(game.moves), allowed, allowed + TOLERANCE_MS);
        desk.idleTimer = setTimeout(clear, IDLE_MS).unref();
        return point;
      } catch (error) {
        clear();
        throw error;
      } finally {
        signal.removeEventListener('abort', clear);
      }
    });
    desk.tail = move.catch(() => {}).then(() => desk.waiting--);
    return move;
  }

  release(gameId: string): void {
    for (const desk of this.desks) if (desk.owner?.startsWith(gameId)) this.clear(desk);
  }

  close(): void {
    for (const desk of this.desks) this.clear(desk);
  }

  private async seat(
    desk: Desk,
    owner: string,
    { settings }: Game,
    name: string,
  ): Promise<OutsideEngine> {
    this.clear(desk);
    const path = this.engines.get(name);
    if (path === undefined) throw new EngineFailure(`The engine ${name} is not in ENGINES.`);
    // The server's secrets are in its environment, and are none of the engine's business.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([variable]) => PASSED_ON.test(variable)),
    );
    const engine = new OutsideEngine([path], settings.rules, settings.size, env);
    Object.assign(desk, { owner, engine });
    await engine.reset();
    return engine;
  }

  private clear(desk: Desk): void {
    clearTimeout(desk.idleTimer);
    desk.engine?.close();
    Object.assign(desk, { owner: null, engine: null });
  }
}
