/** A game as this browser sits at it: the server's latest word, and what the visitor has in hand. */
import type { Follower } from '../api/follow';
import { tokensOf } from '../api/memory';
import { readHint } from '../api/reading';
import {
  type Analysis,
  type Game,
  type GameEvent,
  type Seat,
  SEATS,
  type Turn,
} from '../api/types';
import { joinGame, sendStep, type Step } from '../api/writing';
import { clearNotices, report } from '../notices';

export class Table implements Follower {
  isConnected = true;
  /** The step that is on its way to the server. */
  sending: Step | null = null;
  lastEvent: GameEvent | null = null;
  hint: Analysis | 'asked' | null = null;
  /** The points marked for an offer. */
  marked: readonly string[] = [];

  constructor(
    public game: Game,
    readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  /** The seats that this browser plays: none for a spectator, and both at one board. */
  get seats(): Seat[] {
    const { id, access, players } = this.game;
    const tokens = tokensOf(id);
    return SEATS.filter((seat) => !players[seat].computer && (access === 'open' || tokens[seat]));
  }

  /** The turn, if it is this browser's. */
  get ownTurn(): Turn | null {
    const { turn } = this.game;
    return turn && this.seats.includes(turn.player) ? turn : null;
  }

  /** What picking a point would do now. */
  get pickMeans(): 'move' | 'offer' | 'select' | undefined {
    const due = this.ownTurn?.actions ?? [];
    return (['move', 'offer', 'select'] as const).find((action) => due.includes(action));
  }

  /** A response and the stream can overtake each other, so the higher version stands. */
  update(game: Game, events: readonly GameEvent[] = []): void {
    if (game.version < this.game.version) return;
    if (game.version > this.game.version) {
      // A draw offer must not wipe the marks of an offer that is half made.
      if (game.moveCount !== this.game.moveCount || game.turn?.player !== this.game.turn?.player)
        this.marked = [];
      this.hint = null;
      this.lastEvent = null;
    }
    this.game = game;
    this.lastEvent = events.at(-1) ?? this.lastEvent;
    this.onChange();
  }

  setConnected(isConnected: boolean): void {
    if (isConnected === this.isConnected) return;
    this.isConnected = isConnected;
    this.onChange();
  }

  pick(point: string): void {
    const { pickMeans, marked, ownTurn } = this;
    if (pickMeans === 'move') return this.move(point);
    if (pickMeans === 'select') return this.advance({ type: 'select', point });
    // A slip onto a stone must not cost a good mark.
    if (this.game.moves.some((move) => move.point === point)) return;
    // One mark too many pushes out the oldest.
    this.marked = marked.includes(point)
      ? marked.filter((other) => other !== point)
      : [...marked, point].slice(-(ownTurn?.count ?? 0));
    this.onChange();
  }

  move(move: string): void {
    this.advance({ type: 'move', move });
  }

  /** Takes the turn, unless the game has changed since the visitor saw it. */
  advance(step: Step): void {
    const { ownTurn, game } = this;
    if (ownTurn) void this.send(ownTurn.player, { ...step, expectedVersion: game.version });
  }

  async send(seat: Seat, step: Step): Promise<void> {
    if (this.sending) return;
    this.sending = step;
    clearNotices();
    this.onChange();
    const game = await sendStep(this.game.id, seat, step, this.signal).catch(report);
    this.sending = null;
    if (game) this.update(game);
    this.onChange();
  }

  async join(name: string | null): Promise<void> {
    const game = await joinGame(this.game.id, name, this.signal).catch(report);
    if (game) this.update(game);
    this.onChange();
  }

  async askForHint(): Promise<void> {
    const { id, version } = this.game;
    this.hint = 'asked';
    this.onChange();
    const hint = await readHint(id, this.signal).catch(report);
    if (this.game.version !== version) return;
    this.hint = hint ?? null;
    this.onChange();
  }
}
