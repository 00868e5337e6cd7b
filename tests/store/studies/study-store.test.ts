import { openStore } from '../../../src/cli/database';
import { EMPTY_START } from '../../../src/study/study';
import { defer } from '../../support/cleanup';
import { freshDatabaseUrl } from '../../support/database';

let store, studies, db;
beforeEach(async () => {
  const opened = await openStore(await freshDatabaseUrl(), { asServer: false });
  defer(() => opened.close());
  [store, studies, db] = [opened, opened.studies, opened['connection'].reader];
});
afterEach(() => jest.restoreAllMocks());

const studyOf = (id, nodes) => ({
  id,
  nodes,
  title: id,
  rules: 'freestyle',
  size: 26,
  start: EMPTY_START,
  visibility: 'public',
  owner: null,
  tokenHash: 'hash',
});

/** A tree with these numbers of children on each level, and a comment on each node. Moves count from 1. */
function treeOf(...widths) {
  const nodes = [{ number: 0, parent: 0, move: 0, nodeCount: 0, comment: 'root' }];
  const grow = (parent, depth) => {
    for (let move = 1; move <= (widths[depth] ?? 0); move++) {
      const node = {
        number: nodes.length,
        parent,
        move,
        nodeCount: 0,
        comment: `#${nodes.length}`,
      };
      nodes.push(node);
      grow(node.number, depth + 1);
      node.nodeCount = nodes.length - node.number;
    }
  };
  grow(0, 0);
  return nodes;
}

const insert = async (id, nodes) => (await studies.insert([studyOf(id, nodes)], 0))[0];
const rowCounts = () =>
  Promise.all([db.study.count(), db.studyNode.count(), db.studyNote.count(), db.outbox.count()]);

/** Sweeps all there is, and gives the most nodes that one transaction deleted. */
async function sweep() {
  let most = 0;
  for (;;) {
    const before = await db.studyNode.count();
    if (!(await studies.sweeps.deletedStudy()) && !(await studies.sweeps.deletedBranch()))
      return most;
    most = Math.max(most, before - (await db.studyNode.count()));
  }
}

async function all(pages) {
  const rows = [];
  for await (const page of pages) rows.push(...page);
  return rows;
}

/** Calls `look` after each transaction. */
function afterEachCommit(look) {
  const { queue } = store;
  const transaction = queue.transaction.bind(queue);
  return jest.spyOn(queue, 'transaction').mockImplementation(async (work) => {
    const outcome = await transaction(work);
    await look(transaction);
    return outcome;
  });
}

test('studies are written in several transactions, and appear together after the last', async () => {
  const seen = [];
  afterEachCommit(async () => {
    const listed = (await studies.list({ limit: 9 })).studies;
    seen.push([listed.length, (await studies.find('small')) !== null]);
  });
  const stored = await studies.insert(
    [studyOf('small', treeOf(2)), studyOf('large', treeOf(50, 50)), studyOf('empty', [])],
    0,
  );
  expect(seen).toEqual([
    [0, false],
    [0, false],
    [0, false],
    [0, false],
    [3, true],
  ]);
  expect(stored.map(({ study }) => [study.id, study.nodeCount])).toEqual([
    ['small', 2],
    ['large', 2550],
    ['empty', 0],
  ]);
  expect(await studies.node(stored[1].key, [50, 50])).toMatchObject({ comment: '#2550' });
  expect(await studies.putNode({ key: stored[1].key, now: 0 }, [50, 51], {})).toMatchObject({
    comment: null,
  });
});

test('pages give every node once, after its parent and the main line first', async () => {
  const tree = treeOf(3, 600);
  const { key } = await insert('wide', tree);
  await insert('other', treeOf(2));
  await studies.putNode({ key, now: 0 }, [2, 600], { main: true });
  const expected = tree.slice(1).sort((a, b) => a.parent - b.parent);
  expected.splice(603, 0, ...expected.splice(1202, 1));
  const numbersOf = (rows) => rows.map(({ number }) => number);
  expect(numbersOf(await all(studies.nodePages(key)))).toEqual(numbersOf(expected));
  expect(await studies.notes(key, [2, 1803, 9999])).toEqual(
    new Map([2, 1803].map((number) => [number, { comment: `#${number}`, labels: [] }])),
  );
});

test.each([
  ['wide', [2, 3, 600], 1804],
  ['bushy', [2, 8, 8, 8], 585],
  ['deep', [2, ...Array(99).fill(1)], 100],
])(
  'a %s branch is detached at once and swept in batches, with nothing else',
  async (_, widths, half) => {
    const { key } = await insert('cut', treeOf(...widths));
    await insert('other', treeOf(2, 2));
    expect((await studies.removeNode({ key, now: 0 }, [1])).nodeCount).toBe(half);
    expect(await studies.node(key, [1, 1])).toBeNull();
    expect(await db.studyNode.count()).toBe(2 * half - 1 + 6);
    await studies.putNode({ key, now: 0 }, [1, 1], { comment: 'new' });
    expect(await sweep()).toBeLessThanOrEqual(1000);
    expect(await rowCounts()).toEqual([2, half + 2 + 6, half + 2 + 7, 0]);
    expect(await studies.node(key, [1, 1])).toMatchObject({ comment: 'new', children: [] });
  },
);

test('a deleted study is swept in batches, along with a branch that was still waiting', async () => {
  const { key } = await insert('gone', treeOf(4, 600));
  await insert('other', treeOf(2));
  await studies.removeNode({ key, now: 0 }, [1]);
  await studies.remove({ key, now: 0 });
  expect([await studies.find('gone'), await studies.node(key, [])]).toEqual([null, null]);
  expect(await sweep()).toBeLessThanOrEqual(1000);
  expect(await rowCounts()).toEqual([1, 2, 3, 0]);
});

test('an insert that fails midway leaves nothing after a sweep', async () => {
  function* failing() {
    yield* treeOf(3, 600);
    throw new Error('broken');
  }
  await expect(insert('broken', failing())).rejects.toThrow('broken');
  expect(await db.studyNode.count()).toBeGreaterThan(0);
  await sweep();
  expect(await rowCounts()).toEqual([0, 0, 0, 0]);
});

test('a study that a crash left half written is swept once it is old', async () => {
  await insert('whole', treeOf(1));
  const crash = afterEachCommit(() => crash.mockRejectedValue(new Error('crashed')));
  await expect(insert('half', treeOf(3, 600))).rejects.toThrow('crashed');
  crash.mockRestore();
  expect([await studies.sweeps.abandon(0), await sweep()]).toEqual([false, 0]);
  expect([await studies.sweeps.abandon(1), await studies.sweeps.abandon(1)]).toEqual([true, false]);
  await sweep();
  expect(await rowCounts()).toEqual([1, 1, 2, 0]);
});

test('a slow insert that was taken for abandoned fails, and shows no part of its studies', async () => {
  afterEachCommit((transaction) =>
    transaction((tx) =>
      tx.study.updateMany({ where: { id: 'first' }, data: { state: 'deleted' } }),
    ),
  );
  const both = [studyOf('first', []), studyOf('second', treeOf(3, 600))];
  await expect(studies.insert(both, 0)).rejects.toMatchObject({ code: 'unavailable' });
  await sweep();
  expect(await rowCounts()).toEqual([0, 0, 0, 0]);
});
