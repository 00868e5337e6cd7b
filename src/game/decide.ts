/** The referee: it turns a command into an event or a refusal. People, the computer, timers and imports all use it. */
import { remainingAfterTurn } from './clock';
import type { Command, Leniency, MoveIntent, OpeningIntent } from './commands';
import { describeResult } from './describe-result';
import { type GameEvent, movesAdded, type Result, type JudgedEvent } from './events';
import { applyEvent } from './evolve';
import { type Game, lossOf, nextDeadline, resultOf, vacantSeat, versionOf } from './game';
import { judgeMove } from './judge-move';
import { judgeOpening } from './judge-opening';
import { judgeDraw, judgeUndo, MAX_EVENTS_FOR_PROPOSALS } from './judge-proposal';
import { notAllowed, Refusal } from '../errors/refusal';
import { type Seat, SEATS } from './seat';
import { withIncrementsTakenBack } from './takeback-clock';
import { TURN_ACTIONS, turnOf, whatIsDue } from './turn';

/** `now` is null for a record that gives no times. */
export function decide(
  game: Game,
  command: Command,
  now: number | null,
  leniency: Leniency = {},
): GameEvent | Refusal {
  if (game.result) return gameOver(game.result);
  const arrivedAt = command.arrivedAt ?? now;
  const timeout = arrivedAt === null ? null : timeoutOf(game, arrivedAt);
  if (timeout?.result) return command.type === timeout.type ? timeout : gameOver(timeout.result);
  const judged = judge(game, command, leniency);
  if (judged instanceof Refusal) return judged;
  // The system's clock may be set back, but the times in a log never go backwards.
  const at = now === null ? null : Math.max(now, game.events.at(-1)?.at ?? now);
  const event = completeEvent(game, judged, command.player, at, arrivedAt);
  return movesAdded(event) < 0 && arrivedAt !== null && !leniency.incrementsKept
    ? withIncrementsTakenBack(game, event, arrivedAt)
    : event;
}

/**
 * The event that ends the game, if its deadline has passed by `now`. It is dated at the deadline. A
 * seat whose clock ran out loses. A game that nobody joined or started is aborted, unless it is a
 * tournament's, which player1 then forfeits.
 */
export function timeoutOf(game: Game, now: number): GameEvent | null {
  const at = nextDeadline(game);
  if (at === null || now < at) return null;
  const loser = game.clock?.running;
  return loser
    ? completeEvent(
        game,
        { type: 'timeout', result: lossOf(game, loser, 'timeout') },
        loser,
        at,
        at,
      )
    : completeEvent(
        game,
        expiry(game, game.settings.tournament !== null),
        vacantSeat(game) ?? turnOf(game).player,
        at,
        at,
      );
}

const expiry = (game: Game, isForfeit: boolean): JudgedEvent => ({
  type: 'expire',
  result: isForfeit ? lossOf(game, 'player1', 'forfeit') : resultOf(game, null, 'aborted'),
});

export const gameOver = (result: Result): Refusal =>
  new Refusal('game_over', `This game is over. ${describeResult(result)}`, {
    kind: 'game_finished',
    result,
  });

function judge(game: Game, command: Command, leniency: Leniency): JudgedEvent | Refusal {
  const { player } = command;
  const vacant = vacantSeat(game);
  const isSettingUp = versionOf(game) < game.settings.startingMoves;
  if (vacant && !isSettingUp && !['join', 'abort', 'expire', 'end'].includes(command.type)) {
    return notAllowed(
      'waiting_for_opponent',
      `The game starts when someone joins as ${vacant}. Until then it can only be aborted.`,
      { player: vacant },
    );
  }
  switch (command.type) {
    case 'join':
      return game.players[player].vacant
        ? { type: 'join', name: command.name, ...(command.account && { account: command.account }) }
        : notAllowed(
            'seats_taken',
            'Both seats are taken. You can watch this game, or create another.',
          );
    case 'resign':
      return { type: 'resign', result: lossOf(game, player, 'resignation') };
    case 'abort':
      return judgeAbort(game);
    case 'timeout':
      return notAllowed('time_not_up', 'Neither seat is out of time.');
    // Only an imported log sends this. It does not say when the game was created, so the time cannot be checked.
    case 'expire':
      return SEATS.some((seat) => hasActed(game, seat))
        ? notAllowed('time_not_up', 'A game that has started cannot expire.')
        : expiry(game, command.isForfeit ?? false);
    case 'add_time':
      return judgeAddedTime(game, command.ms);
    case 'end': {
      const { winner, reason, manner } = command;
      return {
        type: 'end',
        result: { ...resultOf(game, winner, reason), ...(manner && { manner }) },
      };
    }
    case 'offer_draw':
    case 'accept_draw':
    case 'decline_draw':
      return judgeDraw(game, command, player);
    case 'undo':
    case 'accept_undo':
    case 'decline_undo':
      return judgeUndo(game, command, player);
    default:
      return judgeTurn(game, command, player, leniency);
  }
}

function judgeAbort(game: Game): JudgedEvent | Refusal {
  if (mayAbort(game)) return { type: 'abort', result: resultOf(game, null, 'aborted') };
  return game.settings.tournament === null
    ? notAllowed(
        'too_late_to_abort',
        'This game is under way, so it is too late to abort. Resign or offer a draw.',
      )
    : notAllowed(
        'tournament_game',
        "A tournament's game cannot be aborted. Resign, or ask the arbiter.",
      );
}

function judgeAddedTime(game: Game, ms: number): JudgedEvent | Refusal {
  if (!game.clock) return notAllowed('no_clock', 'This game has no clock to add time to.');
  if (versionOf(game) < MAX_EVENTS_FOR_PROPOSALS) return { type: 'add_time', ms };
  const limit = MAX_EVENTS_FOR_PROPOSALS;
  return notAllowed('too_many_events', `After ${limit} events no more time can be added.`, {
    limit,
  });
}

function judgeTurn(
  game: Game,
  intent: MoveIntent | OpeningIntent,
  player: Seat,
  leniency: Leniency,
): JudgedEvent | Refusal {
  const turn = turnOf(game);
  if (player !== turn.player)
    return new Refusal('not_your_turn', `It is not ${player}'s turn: ${whatIsDue(turn)}`, {
      player,
      turn,
    });
  if (!turn.actions.includes(intent.type)) {
    return notAllowed('not_due', `"${intent.type}" is not allowed now: ${whatIsDue(turn)}`, {
      turn,
    });
  }
  return intent.type === 'move' || intent.type === 'pass'
    ? judgeMove(game, intent, turn, leniency)
    : judgeOpening(game, intent, turn, leniency);
}

const isTurnAction = ({ type }: JudgedEvent): boolean =>
  TURN_ACTIONS.some((action) => action === type);

export const mayAbort = (game: Game): boolean =>
  game.settings.tournament === null && !isTooLateToAbort(game);

/** In a rated game with an opening protocol, aborting would be a free way out of an unwelcome opening. */
const isTooLateToAbort = (game: Game): boolean =>
  (game.settings.rated && game.settings.opening !== 'free' && game.moves.length > 0) ||
  SEATS.every((seat) => hasActed(game, seat));

/**
 * Whether the seat has taken a turn. The moves that a game was created with were nobody's choice,
 * and do not count.
 */
const hasActed = ({ events, settings }: Game, seat: Seat): boolean =>
  events.some(
    (event) =>
      event.version > settings.startingMoves && event.player === seat && isTurnAction(event),
  );

/** Gives an event its version and time. If it ends a seat's turn, it also records the time that each seat has left. */
function completeEvent(
  game: Game,
  judged: JudgedEvent,
  player: Seat,
  at: number | null,
  arrivedAt: number | null,
): GameEvent {
  const event = { ...judged, version: versionOf(game) + 1, player, at };
  const { clock } = game;
  if (
    !clock?.running ||
    arrivedAt === null ||
    applyEvent(game, event).clock?.running === clock.running
  )
    return event;
  const bonusMs = isTurnAction(judged) && !judged.result ? clock.incrementMs : 0;
  const remainingMs = remainingAfterTurn(clock, arrivedAt, bonusMs);
  return remainingMs ? { ...event, remainingMs } : event;
}
