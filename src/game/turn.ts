import { type Color, colorAfter } from '../rules/color';
import { RULE_SETS } from '../rules/rule-set';
import { describeZone, type Zone } from '../rules/zone';
import { type Game, namedSeat, seatOf } from './game';
import { type Actor, branchesOf } from './openings/steps';
import { otherSeat, type Seat } from './seat';

export const TURN_ACTIONS = [
  'move',
  'pass',
  'choose_color',
  'place_two',
  'declare',
  'offer',
  'select',
] as const;
type TurnAction = (typeof TURN_ACTIONS)[number];

/** Who must act next and how, described so that a client need not know the opening protocol. */
export interface Turn {
  readonly player: Seat;
  readonly color: Color;
  readonly actions: readonly TurnAction[];
  readonly zone: Zone | null;
  readonly count: number | null;
  readonly offers: readonly string[];
  /** The highest count that may be declared, while `declare` is due. */
  readonly maxCount?: number;
}

export function turnOf(game: Game): Turn {
  const { progress, moves } = game;
  const color = colorAfter(moves.length);
  const tasks = branchesOf(progress.steps).map(([task]) => task);
  if (tasks.length === 0) {
    const mayPass = moves.length >= RULE_SETS[game.settings.rules].movesBeforePass;
    const actions: TurnAction[] = mayPass ? ['move', 'pass'] : ['move'];
    return { player: seatOf(game, color), color, actions, zone: null, count: null, offers: [] };
  }
  const offer = tasks.find((task) => task.action === 'offer');
  const declare = tasks.find((task) => task.action === 'declare');
  return {
    player: seatOfActor(game, tasks[0].by),
    color,
    actions: tasks.map((task) => task.action),
    zone: tasks.find((task) => task.action === 'move')?.zone ?? null,
    count: typeof offer?.count === 'number' ? offer.count : progress.count,
    offers: progress.offers,
    ...(declare && { maxCount: declare.maxCount }),
  };
}

const seatOfActor = (game: Game, actor: Actor): Seat =>
  actor === 'other' ? otherSeat(game.progress.lastActor) : namedSeat(game, actor);

/** A sentence that says who is to do what. */
export function whatIsDue(turn: Turn): string {
  const phrases: Record<TurnAction, string> = {
    move: `place a ${turn.color} stone${turn.zone ? ` ${describeZone(turn.zone)}` : ''}`,
    pass: 'pass',
    choose_color: 'choose a colour (choose_color)',
    place_two: 'add two stones (place_two)',
    declare: `declare 1 to ${turn.maxCount} fifth moves`,
    offer: `offer ${turn.count} fifth ${turn.count === 1 ? 'move' : 'moves'}`,
    select: `select one of ${turn.offers.join(', ')}`,
  };
  return `${turn.player} is to ${turn.actions.map((action) => phrases[action]).join(' or ')}.`;
}
