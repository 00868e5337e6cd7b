import { MAX_NODES } from '../../src/study/limits';
import { MoveTree, ROOT } from '../../src/study/tree';
import { EMPTY_BOARD, TreeBuilder } from '../../src/study/tree-builder';

const at = (col) => ({ row: 26, col });

test('children keep their order, a move is added once, and branches are counted', () => {
  const tree = new MoveTree();
  const [first, second] = [tree.addChild(ROOT, at(26)), tree.addChild(ROOT, null)];
  const below = tree.addChild(first, at(1));
  expect(tree.addChild(ROOT, null)).toBe(second);
  expect(tree.childrenOf(ROOT).map((node) => tree.moveOf(node))).toEqual([at(26), null]);
  expect([...tree.branchSizes()]).toEqual([3, 2, 1, 1]);
  expect([...tree.preorder()]).toEqual([
    { node: ROOT, depth: 0 },
    { node: first, depth: 1 },
    { node: below, depth: 2 },
    { node: second, depth: 1 },
  ]);
});

test('a point is free again once its move is taken back', () => {
  const builder = new TreeBuilder(EMPTY_BOARD);
  for (const line of [
    [1, 2],
    [2, 1],
  ]) {
    for (const col of line) builder.play(at(col));
    builder.returnTo(ROOT);
  }
  expect([builder.tree.nodeCount, builder.warnings.size]).toEqual([4, 0]);
});

test('a line may be as deep as the limit on nodes, and no deeper', () => {
  const builder = new TreeBuilder(EMPTY_BOARD);
  for (let count = 0; count < MAX_NODES; count++) builder.play(null);
  let deepest = 0;
  for (const { depth } of builder.tree.preorder()) deepest = depth;
  expect([deepest, builder.tree.branchSizes()[ROOT]]).toEqual([MAX_NODES, MAX_NODES]);
  builder.returnTo(ROOT);
  builder.play(null);
  expect(() => builder.play(at(1))).toThrow(`over ${MAX_NODES} moves`);
});

test("a file's earlier trees count towards the limit", () => {
  const builder = new TreeBuilder(EMPTY_BOARD, MAX_NODES - 1);
  builder.play(at(1));
  expect(() => builder.play(at(2))).toThrow(`over ${MAX_NODES} moves`);
});
