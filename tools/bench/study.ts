/** A generated opening library of a million moves, as RenLib and as SGF. */
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { STUDY_CODECS } from '../../src/records/studies/write';
import { allPoints, makePoint } from '../../src/rules/point';
import { STANDARD_SIZE } from '../../src/rules/rule-set';
import type { ImportedStudy } from '../../src/service/studies/imports';
import { MAX_NODES } from '../../src/study/limits';
import { MoveTree, ROOT } from '../../src/study/tree';
import { EMPTY_BOARD } from '../../src/study/tree-builder';
import type { Benchmark, Figure } from './benchmark';
import { call, send, timed } from './client';
import { compareSizes } from './compare-sizes';
import { longGames } from './long-games';
import { NO_RATE_LIMIT, type Server, withServer } from './server';
import { sized } from './size';
import { slowdownFigures, timeMoves } from './time-moves';

const SMALL_NODES = 1000;
const CHILDREN = 3;
const POINTS = allPoints(STANDARD_SIZE);
/** The small study has every line of this length too. */
const PROBED_DEPTH = 5;
const IDLE_MS = 3000;
const SAMPLE_MS = 20;

/** Every depth has points of its own, so that no line meets an occupied one. */
const pointAt = (depth: number, branch: number): (typeof POINTS)[number] =>
  POINTS[depth * CHILDREN + branch];

/** Each node has three children. Every fifth has a comment, and every tenth a label. */
function library(nodeCount: number): Buffer {
  const tree = new MoveTree();
  const depths = [0];
  for (let node = ROOT; tree.nodeCount < nodeCount; node++) {
    for (let branch = 0; branch < CHILDREN && tree.nodeCount < nodeCount; branch++)
      depths[tree.addChild(node, pointAt(depths[node], branch))] = depths[node] + 1;
  }
  const { Writer, encoding } = STUDY_CODECS.lib;
  const writer = new Writer({
    title: null,
    rules: 'renju',
    size: STANDARD_SIZE,
    setup: EMPTY_BOARD,
    tree,
  });
  const pieces = Array.from(tree.preorder(), (visit) =>
    writer.write(visit, {
      comment: visit.node % 5 === 0 ? `黑胜, as in line ${visit.node}.` : null,
      labels: visit.node % 10 === 1 ? [{ point: pointAt(visit.depth, 0), text: 'A' }] : [],
    }),
  );
  return Buffer.from(pieces.join('') + writer.end(), encoding);
}

async function importFile(
  { url }: Server,
  file: Buffer,
  nodeCount: number,
): Promise<ImportedStudy> {
  const { studies } = await call<{ studies: ImportedStudy[] }>(`${url}/studies/import`, file);
  if (studies[0].nodeCount !== nodeCount)
    throw new Error(`${studies[0].nodeCount} of ${nodeCount} nodes were imported.`);
  return studies[0];
}

function nodeUrl({ url }: Server, { id }: ImportedStudy, index: number): string {
  const moves = Array.from({ length: PROBED_DEPTH }, (_, depth) => {
    const branch = Math.floor(index / CHILDREN ** depth) % CHILDREN;
    return makePoint(pointAt(depth, branch), STANDARD_SIZE);
  });
  return `${url}/studies/${id}/node?moves=${moves.join()}`;
}

async function inSeconds<Result>(work: Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work, (performance.now() - start) / 1000];
}

async function measureStudy(server: Server): Promise<Figure[]> {
  const nodeCount = sized(MAX_NODES, 2 * SMALL_NODES);
  const [smallFile, largeFile] = [library(SMALL_NODES), library(nodeCount)];
  const games = longGames(1);
  const small = await importFile(server, smallFile, SMALL_NODES);
  // Warms the code.
  await timeMoves(server, games, sleep(sized(IDLE_MS, 100)));
  const idle = await timeMoves(server, games, sleep(sized(IDLE_MS, 100)));

  let peakMb = server.residentMb();
  const sampling = setInterval(() => (peakMb = Math.max(peakMb, server.residentMb())), SAMPLE_MS);
  sampling.unref();
  const importing = inSeconds(importFile(server, largeFile, nodeCount));
  const busy = await timeMoves(server, games, importing);
  const [large, libSeconds] = await importing;
  const [sgf, exportSeconds] = await inSeconds(
    send(`${server.url}/studies/${large.id}/export`).then(buffer),
  );
  const [, sgfSeconds] = await inSeconds(importFile(server, sgf, nodeCount));
  clearInterval(sampling);

  const read = (study: ImportedStudy, index: number): Promise<number> =>
    timed(nodeUrl(server, study, index));
  const change = (study: ImportedStudy, index: number): Promise<number> =>
    timed(
      nodeUrl(server, study, index),
      { comment: `Note ${index}`, main: true },
      study.token,
      'PUT',
    );
  return [
    { label: 'nodes', value: nodeCount },
    {
      label: 'import of RenLib, beside moves',
      value: libSeconds,
      unit: 's',
      target: { under: 60 },
    },
    { label: 'export as SGF', value: exportSeconds, unit: 's' },
    { label: 'import of that SGF', value: sgfSeconds, unit: 's', target: { under: 60 } },
    { label: "the server's peak memory", value: peakMb, unit: 'MB', target: { under: 600 } },
    ...slowdownFigures('an import', [idle], [busy]),
    ...(await compareSizes('reading a node', [small, large], read)),
    ...(await compareSizes('changing a node', [small, large], change)),
  ];
}

export const study: Benchmark = {
  name: 'study',
  summary: 'importing and exporting a study of a million nodes, and using it beside one of 1,000',
  run: () => withServer(measureStudy, NO_RATE_LIMIT),
};
