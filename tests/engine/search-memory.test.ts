/** What the search carries from one node to another, besides the transposition table. */
import { tablesFor } from '../../src/engine/engine';
import { legalCells, listedCells, rankByOrder } from '../../src/engine/moves';
import { Position } from '../../src/engine/position/position';
import { pick, seededRandom } from '../../src/engine/random';
import { Corrections } from '../../src/engine/search/corrections';
import { Evaluator } from '../../src/engine/search/evaluator';
import { History } from '../../src/engine/search/history';
import {
  cellOfPacked,
  OrderCache,
  orderOfPacked,
  packMove,
} from '../../src/engine/search/order-cache';
import { Bound } from '../../src/engine/search/transpositions';
import { TUNING } from '../../src/engine/search/tuning';
import { pointsOf, SEED } from '../rules/positions';
import { cellNamed, engineAt } from './positions';

const after = (moves) => engineAt('freestyle', 15, pointsOf(moves)).position;

describe('the order cache', () => {
  function listOf(cache, position) {
    const start = cache.find(position);
    return [...cache.lists.subarray(start, cache.endOf(start))];
  }

  test('packed moves compare by their orders, whatever their signs and cells', () => {
    const moves = [packMove(1183, -2000), packMove(1000, -1), packMove(165, 0), packMove(0, 300)];
    expect(moves.toSorted((a, b) => a - b)).toEqual(moves);
    expect(moves.map(cellOfPacked)).toEqual([1183, 1000, 165, 0]);
    expect(moves.map(orderOfPacked)).toEqual([-2000, -1, 0, 300]);
  });

  test("gives the network's order, and asks for it only once", () => {
    const [cache, position] = [new OrderCache(), after('h8 h9 i9 g7')];
    const list = listOf(cache, position);
    const best = list.filter((move) => orderOfPacked(move) === 0).map(cellOfPacked);
    expect(best).toContain(rankByOrder(position, listedCells(position))[0].cell);
    const network = jest.spyOn(position.network, 'order');
    expect(listOf(cache, position)).toEqual(list);
    expect(network).not.toHaveBeenCalled();
    network.mockRestore();
  });

  test('never gives a list that later ones have overwritten', () => {
    const random = seededRandom(SEED);
    const [cache, fresh] = [new OrderCache(), new OrderCache()];
    const position = new Position(tablesFor('freestyle'), 26);
    const cells = legalCells(position);
    const visit = (game, use) => {
      while (position.moveCount > 0) position.undo();
      for (const cell of game) position.play(cell);
      return use();
    };
    const games = Array.from({ length: 12_000 }, () => [
      ...new Set(Array.from({ length: 12 }, () => pick(cells, random))),
    ]);
    const written = games.reduce(
      (sum, game) => sum + visit(game, () => listOf(cache, position).length),
      0,
    );
    expect(written).toBeGreaterThan(cache.lists.length);
    for (const game of games.filter((_, index) => index % 40 === 0))
      visit(game, () => expect(listOf(cache, position)).toEqual(listOf(fresh, position)));
  });
});

describe('corrections', () => {
  function taught(error) {
    const corrections = new Corrections(TUNING);
    for (let times = 0; times < 100; times++) corrections.learn(after('h8 h9 i9'), error, 40);
    return corrections;
  }

  test('follow the errors, more for a position that is more alike, and only for the same mover', () => {
    const corrections = taught(-100);
    const [same, sameLastMove, other] = ['h8 h9 i9', 'h8 g7 i9', 'h8 g7 j9'].map((moves) =>
      corrections.of(after(moves)),
    );
    expect(same).toBeLessThan(sameLastMove);
    expect(sameLastMove).toBeLessThan(other);
    expect(corrections.of(after('h9 i9'))).toBe(0);
  });

  test("follow the mover's fours", () => {
    const corrections = new Corrections(TUNING);
    corrections.learn(after('g8 a1 h8 a15 i8 f8'), 200, 80);
    expect(corrections.of(after('g8 f8 h8 a15 i8 o1'))).toBeGreaterThan(0);
    expect(corrections.of(after('g8 j8 h8 a15 i8 o1'))).toBe(0);
  });

  test.each([
    ['an exact score', Bound.Exact, -200, -1],
    ['a lower bound above the evaluation', Bound.AtLeast, 200, 1],
    ['a lower bound below it', Bound.AtLeast, -200, 0],
    ['an upper bound above it', Bound.AtMost, 200, 0],
  ])('after %s', (_, bound, error, direction) => {
    const evaluator = new Evaluator(after('h8 h9 i9'), TUNING);
    const before = evaluator.evaluate(1);
    evaluator.learn(1, 40, before + error, bound);
    expect(Math.sign(evaluator.evaluate(1) - before)).toBe(direction);
  });

  test('stay small after wins', () => {
    const correction = taught(29_990).of(after('h8 h9 i9'));
    expect(correction).toBeGreaterThan(200);
    expect(correction).toBeLessThan(500);
  });
});

test.each([1, -1])(
  'history moves a cell by the sign %i, most as a reply to the same move, up to a limit',
  (sign) => {
    const [history, cell] = [new History(TUNING), cellNamed('g8')];
    for (let times = 0; times < 1000; times++) history.note(after('h8 h9'), cell, 400, sign);
    const [asReply, elsewhere] = ['h8 h9', 'h8 i9'].map(
      (moves) => sign * history.bonusOf(after(moves), cell),
    );
    expect(elsewhere).toBeGreaterThan(0);
    expect(asReply).toBeGreaterThan(elsewhere);
    expect(asReply).toBeLessThan(1000);
    expect(history.bonusOf(after('h8'), cell)).toBe(0);
  },
);
