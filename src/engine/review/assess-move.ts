/**
 * Assesses one move of a finished game. A review goes backwards from the last move, so the value
 * after the move is already known. The position before it gets the same value, unless another move
 * was clearly better. The winning chances therefore change only at errors, and a forced reply is
 * never counted as one.
 *
 * Proofs travel backwards too. The position before a winner's move is proved by that move, and the
 * position before a loser's move is proved once all the other defences are refuted.
 */
import type { Engine, MoveList } from '../engine';
import { cellOf, Layout, pointOf } from '../position/geometry';
import { Score, winProbability } from '../score';
import { type Line, winningLine } from '../search/root';
import { bestAlternative, ignoredBlocks, verifyWithReply } from './alternatives';
import { type NodeLimits, Prover } from './prover';
import {
  costOf,
  estimated,
  forPreviousPlayer,
  isLost,
  isWon,
  provedLoss,
  provedWin,
  type Value,
} from './value';

export interface PlayedMove {
  /** The game up to and including the move. */
  readonly moves: MoveList;
  /** The value after the move, for its player. It is null if no later position has been assessed. */
  readonly after: Value | null;
  /** Set if the move is a step of an opening protocol. */
  readonly choice: OpeningChoice | null;
}

export interface OpeningChoice {
  /** The cells that the move is compared with. */
  readonly among: readonly number[];
  /** How many of the best moves the player cannot count on, because the opponent may reject them. */
  readonly rejected: number;
}

/** Both values are for the player who made the move. */
export interface MoveAssessment {
  readonly before: Value;
  /** A deeper search may have corrected the value that was passed in. */
  readonly after: Value;
  /** The line of a clearly better move, if there was one. */
  readonly better: readonly number[] | null;
  readonly missesWin: boolean;
  readonly allowsWin: boolean;
}

/**
 * Short searches of equally good moves can differ by this much win probability, so a smaller loss
 * is not an error.
 */
const SEARCH_NOISE = 0.03;
/** A move that seems to lose this much win probability is searched again with more nodes. */
const COST_TO_RECHECK = 0.05;
/** After an error that leaves a smaller chance than this, the solver looks for a forced loss. */
const CHANCE_TO_PROVE = 0.02;
const MAX_DEFENCES_TO_VERIFY = 4;

/** Each kind of search gets this multiple of the move's node limit. */
const enum Effort {
  Glance = 0.125,
  Normal = 1,
  Deep = 3,
  /** For all of a move's proofs together. Most take a small part of it. */
  Proofs = 80,
}

export function assessMove(engine: Engine, move: PlayedMove, limits: NodeLimits): MoveAssessment {
  // What earlier searches left in the tables would make the result depend on them.
  engine.forget();
  return new Assessor(engine, move, limits).assess();
}

class Assessor {
  private readonly earlier: MoveList;
  private readonly played: number;
  /** The moves that are no candidates for a better one. */
  private readonly excluded: number[];
  private readonly prover: Prover;
  private after: Value;

  constructor(
    private readonly engine: Engine,
    private readonly move: PlayedMove,
    private readonly baseLimits: NodeLimits,
  ) {
    const point = move.moves[move.moves.length - 1];
    this.earlier = move.moves.slice(0, -1);
    this.played = point ? cellOf(point) : Layout.NoCell;
    this.excluded = [this.played];
    this.prover = new Prover(engine, this.limits(Effort.Proofs));
    this.after = move.after ?? this.valueAtEnd();
    if (this.after.proof) this.prover.addLine(move.moves, this.after.proof);
  }

  assess(): MoveAssessment {
    if (this.move.choice?.among.length === 0) return this.withoutError(null);
    this.excludeRejectedOffers();

    // 1. A win by fours can be longer than the search sees, so it is looked for first.
    const byFours = this.winByFours();
    if (byFours && !(isWon(this.after) && this.after.proof)) {
      const kept = this.winByFours([this.played]);
      if (kept) this.after = { ...provedWin(kept), proof: kept.slice(1) };
    }
    if (isWon(this.after)) return this.assessWinningMove(byFours);

    // 2. Find the best of the other moves. After a losing move, they may all lose as well.
    let other = byFours ? winningLine(byFours) : this.checkedAlternative();
    if (isLost(this.after) && !(other && isWon(other))) {
      const defence = this.findDefence(other);
      if (defence.proof) return this.assessLosingMove(defence.line, defence.proof);
      other = defence.line;
      if (!other || isLost(other)) return this.assessLosingMove(other, null);
    }

    // 3. Compare the two.
    if (other && isWon(other)) return this.assessMissedWin(other, byFours);
    if (!other || (!isLost(this.after) && costOf(this.after, other) <= SEARCH_NOISE))
      return this.withoutError(null);
    return this.withError(estimated(other.score), other.variation);
  }

  /** A quicker win is named, but the slower one costs nothing. */
  private assessWinningMove(byFours: readonly number[] | null): MoveAssessment {
    const other = byFours ? winningLine(byFours) : this.alternative(Effort.Glance);
    const proof = byFours ?? this.proofThroughPlayed();
    if (!other || other.cell === this.played || other.score <= this.after.score + 2)
      return this.withoutError(proof);
    return {
      ...this.withoutError(proof),
      before: { score: other.score, proof },
      better: other.variation,
    };
  }

  /** Every move seems to lose, and `proof` shows it if it is set. `other` resists longest. */
  private assessLosingMove(
    other: Line | undefined,
    proof: readonly number[] | null,
  ): MoveAssessment {
    const { engine, after } = this;
    engine.setUp(this.earlier);
    const blocks = ignoredBlocks(engine.position, this.played);
    if (blocks.length > 0) {
      const [block] = engine.search({ ...this.limits(Effort.Glance), among: blocks }).lines;
      return this.withError(
        { score: isLost(block) ? block.score : after.score, proof },
        block.variation,
      );
    }
    if (!other || other.score <= after.score + 2) return this.withoutError(proof);
    const before = { score: other.score, proof };
    if (after.proof && !proof) return this.withError(before, other.variation);
    return { ...this.withoutError(proof), before, better: other.variation };
  }

  private assessMissedWin(other: Line, byFours: readonly number[] | null): MoveAssessment {
    // The move played may also win, by a line too long for the search. That is not a missed win.
    if (!isLost(this.after) && this.played !== Layout.NoCell) {
      this.engine.setUp(this.move.moves);
      const reply = this.engine.search(this.limits(Effort.Deep)).lines.at(0);
      if (reply && isLost(reply)) {
        this.after = forPreviousPlayer(estimated(reply.score));
        return this.assessWinningMove(byFours);
      }
    }
    const win = byFours ?? (this.move.choice ? null : this.prover.proveWin(this.earlier));
    if (!win) return this.withError(estimated(other.score), other.variation);
    if (win[0] !== this.played) return { ...this.withError(provedWin(win), win), missesWin: true };
    this.after = { ...provedWin(win), proof: win.slice(1) };
    return this.withoutError(win);
  }

  private withoutError(proof: readonly number[] | null): MoveAssessment {
    const { after } = this;
    const before = { score: after.score, proof };
    return { before, after, better: null, missesWin: false, allowsWin: false };
  }

  private withError(before: Value, better: readonly number[]): MoveAssessment {
    if (!this.after.proof && winProbability(this.after.score) < CHANCE_TO_PROVE) {
      const win = this.prover.proveWin(this.move.moves);
      if (win) this.after = forPreviousPlayer(provedWin(win));
    }
    const { after } = this;
    const allowsWin = isLost(after) && (after.proof?.length ?? 0) > 0;
    return { before, after, better, missesWin: false, allowsWin };
  }

  /** The value of the final position where the board does not show it, as after a resignation. */
  private valueAtEnd(): Value {
    const { engine } = this;
    const { moves } = this.move;
    engine.setUp(moves);
    const { line } = engine.fours.solve(this.limits(Effort.Deep));
    if (line) return forPreviousPlayer(provedWin(line));
    const reply = estimated(engine.search(this.limits(Effort.Normal)).lines.at(0)?.score ?? 0);
    // After a pass, a second pass draws.
    if (this.played === Layout.NoCell && reply.score < Score.Draw) return estimated(Score.Draw);
    const win = isWon(reply) && this.prover.proveWin(moves);
    const loss = isLost(reply) && this.prover.proveLoss(moves);
    return forPreviousPlayer(win ? provedWin(win) : loss ? provedLoss(loss) : reply);
  }

  private excludeRejectedOffers(): void {
    for (let count = 0; count < (this.move.choice?.rejected ?? 0); count++) {
      const rejected = this.checkedAlternative();
      if (rejected) this.excluded.push(rejected.cell);
    }
  }

  /** The best other move. If it seems much better than the one played, it is checked twice. */
  private checkedAlternative(): Line | undefined {
    const needsCheck = (line: Line): boolean =>
      !isWon(line) && costOf(this.after, line) >= COST_TO_RECHECK;
    let other = this.alternative(Effort.Normal);
    if (other && needsCheck(other)) other = this.alternative(Effort.Deep);
    if (other && needsCheck(other))
      other = verifyWithReply(this.engine, this.earlier, other, this.limits(Effort.Deep));
    return this.orDrawByPassing(other);
  }

  /**
   * Finds a move that the solver cannot refute, or else tries to prove that there is none. The
   * search alone will not do, since playing a four can delay a loss beyond its horizon.
   */
  private findDefence(first: Line | undefined): {
    line: Line | undefined;
    proof: readonly number[] | null;
  } {
    let line = first;
    for (let tried = 0; line && !isLost(line); tried++) {
      const win =
        tried < MAX_DEFENCES_TO_VERIFY &&
        line !== DRAW_BY_PASSING &&
        this.prover.proveWin([...this.earlier, pointOf(line.cell)]);
      if (!win) return { line, proof: null };
      this.excluded.push(line.cell);
      line = this.orDrawByPassing(this.alternative(Effort.Normal));
    }
    return { line, proof: this.after.proof && this.prover.proveLoss(this.earlier) };
  }

  private alternative(effort: Effort): Line | undefined {
    const among = this.move.choice?.among;
    const isAllowed = (cell: number): boolean =>
      !this.excluded.includes(cell) && (!among || among.includes(cell));
    return bestAlternative(this.engine, this.earlier, isAllowed, this.limits(effort));
  }

  private winByFours(among?: readonly number[]): readonly number[] | null {
    const effort = isWon(this.after) ? Effort.Glance : Effort.Deep;
    this.engine.setUp(this.earlier);
    return this.engine.fours.solve({ ...this.limits(effort), among }).line;
  }

  /** An imported game may go on after a forbidden stone, but no proof can pass through one. */
  private proofThroughPlayed(): readonly number[] | null {
    const { engine, played, after } = this;
    engine.setUp(this.earlier);
    const isLegal = played === Layout.NoCell || engine.position.isLegal(played);
    return after.proof && isLegal ? [played, ...after.proof] : null;
  }

  /** After the opponent's pass, no position is worse than a draw. */
  private orDrawByPassing(line: Line | undefined): Line | undefined {
    const couldDraw = this.earlier.at(-1) === null && this.played !== Layout.NoCell;
    return couldDraw && (!line || line.score < Score.Draw) ? DRAW_BY_PASSING : line;
  }

  private limits(effort: Effort): NodeLimits {
    return { ...this.baseLimits, nodes: Math.ceil(effort * this.baseLimits.nodes) };
  }
}

const DRAW_BY_PASSING: Line = {
  cell: Layout.NoCell,
  score: Score.Draw,
  variation: [Layout.NoCell],
};
