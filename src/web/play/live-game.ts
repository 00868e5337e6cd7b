/** The state of the game screen: the latest game from the server, and what the visitor is doing in it. */
import { readHint, readLastEvent } from '../api/reading';
import { seatsIn } from '../api/seats';
import { serverNow } from '../api/server-time';
import type {
  AnytimeAction,
  Game,
  GameEvent,
  GamesStreamMessage,
  Hint,
  Seat,
  Turn,
} from '../api/types';
import { joinGame, recoverSeat, type Submission } from '../api/writing';
import type { Follower } from '../live/follow';
import { ownGames } from '../live/own-games';
import { report } from '../notices';
import { Outbox, takesTurn } from './outbox';

/** In moves. */
const LONGEST_OPENING = 6;

/** The part of a game that a move or an opening step changes, and an offer of a draw does not. */
const stageOf = ({ moves, turn }: Game): string =>
  JSON.stringify([moves.length, moves.at(-1), turn]);

export class LiveGame implements Follower {
  isConnected = true;
  isDeleted = false;
  isJoining = false;
  lastEvent: GameEvent | null = null;
  hint: Hint | 'asked' | null = null;
  /** The points marked for an offer. */
  marked: readonly string[] = [];
  readonly outbox: Outbox;
  /** The number of moves when the visitor first saw the last swap of colours. */
  private swapSeenAt: number | null;
  /** When `game` arrived, by the server's clock. */
  private receivedAt = serverNow();

  constructor(
    public game: Game,
    readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    this.outbox = new Outbox(
      () => this.game,
      (answer) => this.update(answer),
      onChange,
    );
    const swappedLately =
      game.players.player1.color === 'white' && game.moveCount <= LONGEST_OPENING;
    this.swapSeenAt = swappedLately ? game.moveCount : null;
    void this.recoverSeat();
    void this.learnWhyAborted();
  }

  /** Whether a swap is still news: each side has had at most one turn since. */
  get hasSwapped(): boolean {
    return this.swapSeenAt !== null && this.game.moveCount <= this.swapSeenAt + 1;
  }

  get seats(): Seat[] {
    return this.isDeleted ? [] : seatsIn(this.game);
  }

  /** The move or opening step that is on its way to the server. */
  get sending(): Submission | undefined {
    return this.outbox.submissions.find(takesTurn);
  }

  allows(seat: Seat, action: AnytimeAction): boolean {
    return this.game.allowedActions[seat].includes(action);
  }

  /** The turn, if it is this browser's. */
  get ownTurn(): Turn | null {
    const { turn } = this.game;
    return turn && this.seats.includes(turn.player) ? turn : null;
  }

  /** What picking a point would do now. */
  get pickAction(): 'move' | 'offer' | 'select' | undefined {
    const due = this.ownTurn?.actions ?? [];
    return (['move', 'offer', 'select'] as const).find((action) => due.includes(action));
  }

  gameIds(): string[] {
    return this.game.result || this.isDeleted ? [] : [this.game.id];
  }

  onGame({ game, lastEvent, serverTime }: GamesStreamMessage): void {
    // An older version that was sent after ours arrived was not merely delayed: the server was restored from a backup.
    if (game.version < this.game.version && serverTime <= this.receivedAt) return;
    this.show(game, lastEvent);
  }

  onDeleted(): void {
    this.isDeleted = true;
    this.outbox.withdraw(() => true);
    this.onChange();
  }

  onConnection(isConnected: boolean): void {
    if (isConnected === this.isConnected) return;
    this.isConnected = isConnected;
    this.onChange();
  }

  pick(point: string): void {
    const { pickAction, marked, ownTurn } = this;
    if (pickAction === 'move') return this.move(point);
    if (pickAction === 'select') return this.advance({ type: 'select', point });
    // A stray click on a stone is ignored, since it would push out one of the marks.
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

  /** Takes the turn, unless the position has changed since the visitor saw it. */
  advance(submission: Submission): void {
    const { ownTurn, game } = this;
    if (!ownTurn || this.sending) return;
    this.outbox.add(ownTurn.player, { ...submission, expectedVersion: game.version });
  }

  send(seat: Seat, type: AnytimeAction): void {
    this.outbox.add(seat, { type });
  }

  async join(name: string | null): Promise<void> {
    this.isJoining = true;
    this.onChange();
    const game = await joinGame(this.game.id, name, this.signal).catch(report);
    this.isJoining = false;
    ownGames.refresh();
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

  /** A response and the stream can overtake each other, so the higher version is kept. */
  update(game: Game): void {
    if (game.version > this.game.version) this.show(game, null);
  }

  private show(game: Game, lastEvent: GameEvent | null): void {
    const before = this.game;
    [this.game, this.lastEvent, this.receivedAt] = [game, lastEvent, serverNow()];
    if (game.version !== before.version) this.hint = null;
    if (game.players.player1.color !== before.players.player1.color)
      this.swapSeenAt = game.moveCount;
    if (stageOf(game) !== stageOf(before)) {
      this.marked = [];
      // Its answer may be lost, but the turn is over, and the next one must not wait for its retries.
      this.outbox.withdraw((submission) => takesTurn(submission) || game.result !== null);
    }
    if (game.status !== before.status && !this.isJoining) void this.recoverSeat();
    void this.learnWhyAborted();
    this.onChange();
  }

  /** Only the last event says whether a game was declined, withdrawn or left to expire. */
  private async learnWhyAborted(): Promise<void> {
    if (this.game.result?.reason !== 'aborted' || this.lastEvent) return;
    this.lastEvent = await readLastEvent(this.game.id, this.signal).catch(() => null);
    this.onChange();
  }

  private async recoverSeat(): Promise<void> {
    const game = await recoverSeat(this.game, this.signal);
    if (!game) return;
    this.update(game);
    this.onChange();
  }
}
