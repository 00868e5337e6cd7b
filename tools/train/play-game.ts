/** One game to learn from, with the search's score for every move. */
import type { Engine } from '../../src/engine/engine';
import { rankByOrder } from '../../src/engine/moves';
import { pointOf, Side } from '../../src/engine/position/geometry';
import { pick, type Random } from '../../src/engine/random';
import { Score } from '../../src/engine/score';
import { type SearchOptions, sensibleCells } from '../../src/engine/search/root';
import { makePoint, parsePoint } from '../../src/rules/point';
import type { TrainingGame } from './games';

/** Longer games are mostly dead draws, which would crowd out the positions that matter. */
const DRAWN_AFTER = 90;
/** A game ends once the search sees a five this near, because it needs no evaluation from there. */
const PLIES_TO_FIVE = 7;
/** A random move is one of this many likeliest. */
const RANDOM_AMONG = 8;

export interface Conditions {
  /** Gives the limits of one search, when it starts. */
  readonly limits: () => SearchOptions;
  /** How often a move is random. A search meets many positions that follow a poor move, so the games need some too. */
  readonly randomShare: number;
  readonly random: Random;
}

/** `engines` are Black's and White's, and may be the same one. */
export function playGame(
  engines: readonly Engine[],
  opening: readonly string[],
  { limits, randomShare, random }: Conditions,
): TrainingGame {
  const { size, tables } = engines[0].position;
  const nameOf = (cell: number): string => makePoint(pointOf(cell), size);
  const moves = [...opening];
  const scores: (number | null)[] = moves.map(() => null);
  const passedOver: Record<number, string> = {};
  let winner: TrainingGame['winner'] = null;
  while (moves.length < DRAWN_AFTER && !winner) {
    const engine = engines[moves.length % 2];
    const { position } = engine;
    engine.setUp(moves.map((move) => parsePoint(move, size)));
    const [best] = engine.search({ confirmations: 1, ...limits() }).lines;
    let { cell } = best;
    if (Math.abs(best.score) >= Score.Win - PLIES_TO_FIVE) {
      winner = best.score > 0 === (position.side === Side.Black) ? 'black' : 'white';
    } else if (random() < randomShare) {
      const likely = rankByOrder(position, sensibleCells(position)).slice(0, RANDOM_AMONG);
      cell = pick(likely, random).cell;
    }
    if (cell !== best.cell) passedOver[moves.length] = nameOf(best.cell);
    moves.push(nameOf(cell));
    scores.push(best.score);
  }
  return { rules: tables.rules, size, winner, moves: moves.join(' '), scores, passedOver };
}
