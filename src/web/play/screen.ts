/** A live game, for its players and for spectators. */
import { readGame } from '../api/reading';
import { lockedOutAccount, offeredSeat } from '../api/seats';
import { type Game, reservedSeat, SEATS } from '../api/types';
import { Board } from '../board/board';
import { isOnBoard, type Scene } from '../board/scene';
import { type Child, fill, html, setText } from '../dom';
import { showInTitle } from '../live/alerts';
import { follow } from '../live/follow';
import { places, type Screen } from '../places';
import { playerCard } from '../player-card';
import { ratingChanges } from '../ratings/changes';
import { describeSettings } from '../text/describe';
import { t } from '../text/language';
import { repeat } from '../timers';
import { escortEntrant } from '../tournaments/escort';
import { backToTournament, tournamentLink } from '../tournaments/links';
import { overruledLine } from '../tournaments/overruled';
import { showDeadline, showTime } from './clocks';
import { canHaveRematch, closingButtons, proposals, anytimeButtons, turnButtons } from './controls';
import { invitation, signInButton } from './invitation';
import { Rematch } from './rematch';
import { statusOf } from './status';
import { LiveGame } from './live-game';

const TICK_MS = 100;

export const playScreen: Screen = async (signal, id) =>
  new PlayView(await readGame(id, signal), signal).element;

class PlayView {
  readonly element: HTMLElement;
  private readonly live: LiveGame;
  private readonly board: Board;
  private readonly players = html('div', { class: 'players' });
  private readonly clocks = { player1: clockFace(), player2: clockFace() };
  private readonly headline = html('h1');
  private readonly detail = html('p');
  private readonly offline = html('p', { class: 'offline', role: 'status' });
  private readonly deadline = html('p', { class: 'deadline', role: 'timer' });
  /** These three are made when the game is over. */
  private overruled: HTMLElement | null = null;
  private ratings: HTMLElement | null = null;
  private rematch: Rematch | null = null;
  private readonly task = html('div', { class: 'task' });
  private readonly buttons = html('div', { class: 'buttons standing' });
  private controlsKey = '';
  private readonly facts = html('small', { class: 'facts' });

  constructor(game: Game, signal: AbortSignal) {
    this.live = new LiveGame(game, signal, () => signal.aborted || this.draw());
    this.board = new Board(game.size, (point) => this.live.pick(point));
    const status = html('div', { class: 'status', role: 'status' }, this.headline, this.detail);
    this.element = html(
      'div',
      { class: 'table' },
      this.players,
      this.board.element,
      html(
        'div',
        { class: 'panel' },
        this.offline,
        html('section', { class: 'card' }, status, this.deadline, this.task),
        this.buttons,
        html('small', { class: 'for-fingers' }, t.play.tapTwice),
        game.tournament && html('small', { class: 'facts' }, tournamentLink(game, game.tournament)),
        this.facts,
      ),
    );
    this.draw();
    repeat(TICK_MS, signal, () => this.tick());
    follow(this.live, signal);
    if (game.tournament) escortEntrant(game.tournament, signal);
  }

  private draw(): void {
    const { live } = this;
    const { game, seats } = live;
    const { headline, detail } = statusOf(live);
    if (game.result) {
      this.overruled ??= overruledLine(game, live.signal);
      this.ratings ??= ratingChanges(game, live.signal);
      if (canHaveRematch(live))
        this.rematch ??= new Rematch(game, live.signal, () => live.signal.aborted || this.draw());
    }
    // The tab tells a player who has looked away that it is their turn.
    showInTitle({
      id: game.id,
      headline: this.rematch?.offer ?? headline,
      isLive: live.gameIds().length > 0,
    });
    this.element.classList.toggle('unstarted', game.status === 'waiting');
    this.board.show(sceneOf(live));
    setText(this.headline, headline);
    setText(this.detail, detail);
    setText(this.offline, connectionTrouble(live));
    // The other side may have moved meanwhile, so the clocks are only a guess.
    this.element.classList.toggle('uncertain', live.gameIds().length > 0 && !live.isConnected);
    setText(this.facts, describeSettings(game));
    // Buttons are replaced only when they change: otherwise a click or a half-typed name could be lost.
    const { isJoining, isDeleted, marked, sending } = live;
    const controlsKey = JSON.stringify([
      game.version,
      game.updatedAt,
      seats,
      isJoining,
      isDeleted,
      marked,
      sending,
    ]);
    if (controlsKey !== this.controlsKey) {
      this.controlsKey = controlsKey;
      fill(this.task, this.overruled, this.ratings, this.rematch?.element, ...taskOf(live));
      fill(this.buttons, ...anytimeButtons(live));
    }
    fill(
      this.players,
      ...SEATS.map((seat) => {
        const isOwn = (seats.length === 1 && seats[0] === seat) || seat === offeredSeat(game);
        const color = t.colors[game.players[seat].color];
        const role = isOwn ? t.play.you : seat === reservedSeat(game) && t.offers.invited;
        const note = role ? `${color} · ${role}` : color;
        return playerCard(game, seat, note, game.clock && !isDeleted ? this.clocks[seat] : null);
      }),
    );
    this.tick();
  }

  private tick(): void {
    for (const seat of SEATS) showTime(this.clocks[seat], this.live.game, seat);
    if (this.live.isDeleted) setText(this.deadline, '');
    else showDeadline(this.deadline, this.live.game);
  }
}

const clockFace = (): HTMLElement => html('span', { class: 'clock', role: 'timer' });

function connectionTrouble(live: LiveGame): string {
  if (live.gameIds().length === 0) return '';
  const troubles = [!live.isConnected && t.play.reconnecting, live.outbox.isSlow && t.play.unsent];
  return troubles.filter(Boolean).join(t.sentenceGap);
}

function taskOf(live: LiveGame): Child[] {
  const { game, ownTurn } = live;
  if (live.isDeleted && game.tournament) return [backToTournament(game.tournament)];
  if (live.isDeleted) return [html('a', { class: 'button', href: places.home }, t.home.newGame)];
  if (lockedOutAccount(game)) return [signInButton(t.account.signIn)];
  if (game.status === 'waiting') return [invitation(live)];
  const buttons = game.result ? closingButtons(live) : ownTurn ? turnButtons(live, ownTurn) : [];
  return [buttons.length > 0 && html('div', { class: 'buttons' }, ...buttons), ...proposals(live)];
}

function sceneOf({ game, sending, marked, hint, pickAction }: LiveGame): Scene {
  const { moves, turn, result, forbidden } = game;
  const scene = { stones: moves, lastMove: moves.at(-1)?.point, winningLine: result?.line };
  if (!turn) return scene;
  const { color } = turn;
  const offers = [...turn.offers, ...marked].map((point, index) => ({
    point,
    color,
    label: `${index + 1}`,
  }));
  const advice = hint === 'asked' ? null : hint?.advice;
  const advised = advice && ('move' in advice ? advice.move : 'point' in advice && advice.point);
  return {
    ...scene,
    ghosts: sending?.type === 'move' ? [{ point: sending.move, color }].filter(isOnBoard) : offers,
    forbidden: forbidden ?? [],
    zone: turn.zone,
    advice: advised || undefined,
    colorToPlace: pickAction && !sending ? color : undefined,
  };
}
