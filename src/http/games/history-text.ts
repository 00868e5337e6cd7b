/** A game's log for a terminal, one line an event. */
import { describeResult } from '../../game/describe-result';
import { type GameEvent, movesAdded } from '../../game/events';
import { type Game, optionalTime } from '../../game/game';
import { printable } from '../../render/escape';
import { asLines } from '../../render/review-text';
import { COLOR_TITLES, colorAfter } from '../../rules/color';

export function makeHistoryText({ events, players }: Game): string {
  let moveCount = 0;
  const lines = events.map((event) => {
    moveCount += movesAdded(event);
    const { name } = players[event.player];
    const sentences = [
      `${event.player}${name ? ` (${name})` : ''} ${describeEvent(event, moveCount)}.`,
      ...(event.result ? [describeResult(event.result)] : []),
    ];
    const columns = [
      String(event.version).padStart(3),
      optionalTime(event.at),
      sentences.join(' '),
    ];
    return printable(columns.filter(Boolean).join('  '));
  });
  return asLines(lines);
}

/** `moveCount` is the number of moves after the event. */
function describeEvent(event: GameEvent, moveCount: number): string {
  const asMove = (): string =>
    `as move ${moveCount}, for ${COLOR_TITLES[colorAfter(moveCount - 1)]}`;
  switch (event.type) {
    case 'move':
      return `plays ${event.point} ${asMove()}`;
    case 'select':
      return `selects ${event.point} ${asMove()}`;
    case 'pass':
      return `passes ${asMove()}`;
    case 'choose_color':
      return `takes ${COLOR_TITLES[event.color]}`;
    case 'declare':
      return `declares ${counted(event.count, 'fifth move')}`;
    case 'add_time':
      return `gets ${counted(event.ms / 1000, 'more second')} from the arbiter`;
    case 'offer':
      return `offers ${event.points.join(' ')}`;
    case 'undo':
      return event.removed ? `takes back ${counted(event.removed, 'move')}` : 'asks for a takeback';
    case 'accept_undo':
      return `accepts the takeback of ${counted(event.removed ?? 0, 'move')}`;
    default:
      return PLAIN_EVENTS[event.type];
  }
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

const PLAIN_EVENTS = {
  join: 'joins',
  place_two: 'chooses to place two more stones',
  resign: 'resigns',
  abort: 'aborts the game',
  timeout: 'runs out of time',
  expire: 'does not join or move in time',
  end: 'is on turn when the game ends',
  offer_draw: 'offers a draw',
  accept_draw: 'accepts the draw',
  decline_draw: 'declines the draw',
  decline_undo: 'declines the takeback',
};
