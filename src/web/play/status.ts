/** Says what is happening, and what the visitor is to do about it. */
import { lockedOutAccount, offeredSeat } from '../api/seats';
import {
  type Game,
  type GameEvent,
  type Hint,
  isSeeking,
  otherSeat,
  reservedSeat,
  type Turn,
  vacantSeat,
} from '../api/types';
import {
  describeOutcome,
  describePoint,
  describeReason,
  nameInSentence,
  percent,
} from '../text/describe';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import type { LiveGame } from './live-game';

export interface Status {
  readonly headline: string;
  readonly detail: string;
}

export function statusOf(live: LiveGame): Status {
  const { game, seats, ownTurn } = live;
  const { result, turn } = game;
  if (live.isDeleted) return { headline: t.play.deleted, detail: '' };
  if (result) {
    const isOwnWin = seats.length === 1 && seats[0] === result.player;
    return {
      headline: isOwnWin ? t.play.youWin : describeOutcome(result),
      detail: describeCallingOff(live) ?? describeReason(result),
    };
  }
  const lockedOut = lockedOutAccount(game);
  if (lockedOut)
    return { headline: t.account.lockedOut, detail: t.account.signInAs(isolate(lockedOut)) };
  if (!turn) return statusWhileWaiting(live);
  const sentences = [
    seats.length === 0 && !live.isJoining && t.play.watching,
    live.lastEvent && describeEvent(game, live.lastEvent),
    live.hasSwapped && describeSwap(live),
    turn.count &&
      !turn.actions.includes('offer') &&
      !turn.offers.length &&
      t.play.declared(turn.count),
    ownTurn && describeTask(live, ownTurn),
    ownTurn && describeHint(live, ownTurn),
  ];
  return {
    headline: whoseTurn(live, turn),
    detail: sentences.filter(Boolean).join(t.sentenceGap),
  };
}

function statusWhileWaiting({ game, seats }: LiveGame): Status {
  const vacant = vacantSeat(game) ?? 'player2';
  const [host, guest] = [nameInSentence(game, otherSeat(vacant)), nameInSentence(game, vacant)];
  if (offeredSeat(game))
    return { headline: t.offers[game.rematchOf ? 'rematch' : 'challenge'](host), detail: '' };
  if (reservedSeat(game))
    return {
      headline: t.offers.waitingFor(guest),
      detail: seats.length > 0 ? '' : t.offers.reserved(guest),
    };
  if (seats.length > 0 && isSeeking(game))
    return { headline: t.offers.seeking, detail: t.offers.seekingDetail };
  return seats.length > 0 || game.players[otherSeat(vacant)].vacant
    ? { headline: t.play.waiting, detail: t.play.invite }
    : { headline: t.play.invited(host), detail: '' };
}

/** Null unless there is more to say than that the game was called off. */
function describeCallingOff({ game, lastEvent }: LiveGame): string | null {
  const reserved = reservedSeat(game);
  if (lastEvent?.type === 'expire' && !game.tournament) {
    if (reserved) return t.offers.unanswered;
    return vacantSeat(game) ? t.offers.nobodyJoined : t.offers.noFirstMove;
  }
  if (lastEvent?.type !== 'abort' || !reserved) return null;
  const { player } = lastEvent;
  return t.offers[player === reserved ? 'declined' : 'withdrawn'](nameInSentence(game, player));
}

function whoseTurn({ game, seats, ownTurn }: LiveGame, { player }: Turn): string {
  if (game.players[player].computer) return t.play.thinking;
  return ownTurn && seats.length === 1
    ? t.play.yourTurn
    : t.play.turnOf(nameInSentence(game, player));
}

function describeTask({ pickAction }: LiveGame, { actions, color, zone, count }: Turn): string {
  if (pickAction === 'offer')
    return (actions.includes('choose_color') ? t.play.chooseOrOffer : t.play.offer)(count ?? 0);
  if (pickAction === 'select') return t.play.select;
  if (actions.includes('choose_color')) return t.play.chooseColor;
  if (actions.includes('declare')) return t.play.declare;
  if (!zone) return t.play.place(t.colors[color]);
  return 'inside' in zone
    ? t.play.placeInside(t.colors[color], zone.inside)
    : t.play.placeOutside(t.colors[color], zone.outside);
}

function describeSwap({ game, seats }: LiveGame): string {
  return seats.length === 1
    ? t.play.nowPlaying(t.colors[game.players[seats[0]].color])
    : t.play.swapped;
}

function describeHint({ hint, game }: LiveGame, { player, actions }: Turn): string | null {
  if (hint === 'asked') return t.play.thinking;
  if (!hint?.advice) return null;
  const advice = describeAdvice(hint.advice);
  if (hint.forcedWin)
    return `${advice}${t.sentenceGap}${t.play.forcedWin(t.colors[hint.forcedWin.color])}`;
  // During an opening protocol the visitor's colour is not settled, and a chance would only confuse.
  if (!actions.includes('pass') || hint.lines.length === 0) return advice;
  const [{ winProbability }] = hint.lines;
  const { color } = game.players[player];
  const chance = color === 'black' ? winProbability : 1 - winProbability;
  return `${advice}${t.sentenceGap}${t.play.chance(t.colors[color], percent(chance))}`;
}

function describeAdvice(advice: NonNullable<Hint['advice']>): string {
  const words = t.play.advice;
  if ('move' in advice) return words.move(describePoint(advice.move));
  switch (advice.type) {
    case 'choose_color':
      return words.chooseColor(t.colors[advice.color]);
    case 'place_two':
      return words.placeTwo;
    case 'declare':
      return words.declare(advice.count);
    case 'offer':
      return words.offer(advice.points);
    case 'select':
      return words.select(advice.point);
  }
}

/** Only for events that leave no trace on the board. */
function describeEvent(game: Game, { type, player, color, ms }: GameEvent): string | undefined {
  const name = nameInSentence(game, player);
  if (type === 'choose_color' && color) return t.play.took(name, t.colors[color]);
  if (type === 'add_time' && ms) return t.tournaments.game.timeAdded(name, Math.round(ms / 1000));
  const sentences: Partial<Record<string, (name: string) => string>> = t.play.events;
  return sentences[type]?.(name);
}
