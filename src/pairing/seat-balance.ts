/** Keeps each player's share of the two seats even in a Swiss. Only played games count. */
import { otherSeat, type Seat } from '../game/seat';

export interface SeatClaim {
  /** The seat that the player has had less often, or else did not have last. Null before any game. */
  readonly due: Seat | null;
  /** How many times more the player has had the other seat. */
  readonly shortfall: number;
  /** The seats that the player would have three times running, or three times more than the other. */
  readonly excessive: readonly Seat[];
}

/** `seats` are those of the player's games, oldest first. */
export function claimOf(seats: readonly Seat[]): SeatClaim {
  const leadOf = (seat: Seat): number =>
    2 * seats.filter((had) => had === seat).length - seats.length;
  const isExcessive = (seat: Seat): boolean =>
    leadOf(seat) >= 2 || (seats.at(-1) === seat && seats.at(-2) === seat);
  const last = seats.at(-1);
  if (!last) return { due: null, shortfall: 0, excessive: [] };
  const due = leadOf(last) < 0 ? last : otherSeat(last);
  return { due, shortfall: -leadOf(due), excessive: [due, otherSeat(due)].filter(isExcessive) };
}

export interface Seating {
  /** The seat of the higher-ranked player. Null if neither player is due a seat. */
  readonly seat: Seat | null;
  /** How many of the two get a seat that is excessive for them. */
  readonly excessive: number;
  /** How many of the two do not get the seat that they are due. */
  readonly denied: number;
}

/** The best way to seat two players. If both are due one seat, the larger shortfall wins, and then the higher rank. */
export function seatingOf(higher: SeatClaim, lower: SeatClaim): Seating {
  const lowerIsServed = !higher.due || lower.shortfall > higher.shortfall;
  const wanted = lowerIsServed ? lower.due && otherSeat(lower.due) : higher.due;
  if (!wanted) return { seat: null, excessive: 0, denied: 0 };
  const [served, reversed] = [wanted, otherSeat(wanted)].map((seat) => ({
    seat,
    excessive:
      Number(higher.excessive.includes(seat)) + Number(lower.excessive.includes(otherSeat(seat))),
    denied: Number(higher.due === otherSeat(seat)) + Number(lower.due === seat),
  }));
  return reversed.excessive < served.excessive ? reversed : served;
}
