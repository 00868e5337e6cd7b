import { PuzzleProver } from '../../../src/engine/puzzles/prover';
import { cellNamed, engineAt, namesOf, resultAfter, setUp } from '../positions';

/** Black wins by two threes at j8, and can even afford a useless move first. */
const MOVES = setUp('h8 i8 j9 j10', 'a1 o1 a15 o15', 'black');

const newEngine = () => engineAt('freestyle', 15, MOVES);

function proverWith(lineNodes, engine = newEngine()) {
  const prover = new PuzzleProver(engine, () => false, lineNodes);
  expect(prover.proveWin('quick')).toBe('vct');
  return prover;
}

test('once a line has used its nodes, a move that is hard to prove is no longer accepted', () => {
  expect(proverWith(100_000).attack(cellNamed('m2'))).toBe('winning');
  expect(proverWith(1).attack(cellNamed('m2'))).toBe('unproved');
});

test('the nodes of earlier moves count towards that limit', () => {
  const secondMoveWith = (lineNodes) => {
    const engine = newEngine();
    const prover = proverWith(lineNodes, engine);
    expect(prover.attack(cellNamed('m2'))).toBe('winning');
    engine.position.play(cellNamed('c13'));
    return prover.attack(cellNamed('b6'));
  };
  expect([secondMoveWith(100_000), secondMoveWith(10_000)]).toEqual(['winning', 'unproved']);
});

test('the known win and other short ones are accepted past the limit', () => {
  const solution = namesOf(proverWith(1).playOut());
  expect(resultAfter('freestyle', 15, MOVES, solution)).toMatchObject({ winner: 'black' });
  for (const move of ['j8', 'k8']) expect(proverWith(1).attack(cellNamed(move))).toBe('winning');
});
