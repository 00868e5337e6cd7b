import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tablesFor } from '../../src/engine/engine';
import { listedCells, orderMoves } from '../../src/engine/moves';
import { flagsOf } from '../../src/engine/network/inputs';
import { cellOf } from '../../src/engine/position/geometry';
import { Position } from '../../src/engine/position/position';
import { seededRandom } from '../../src/engine/random';
import { RULE_NAMES } from '../../src/rules/rule-set';
import { assemble } from '../../tools/assemble';
import { readGames } from '../../tools/train/games';
import { Learner, LEARNER_SOURCE } from '../../tools/train/learner';
import { CERTAIN, MOVE_COUNT_AT, TARGET_AT } from '../../tools/train/sample-layout';
import { sampleOf, samplesOf } from '../../tools/train/samples';
import { pointsOf } from '../rules/positions';
import { freshFolder } from '../support/database';
import { runSource } from '../support/process';

let [games, bytes] = [];

beforeAll(async () => {
  const gamesFile = join(freshFolder(), 'games.jsonl');
  const played = await runSource('tools/train/self-play.ts', ['--games', '24', '--nodes', '200'])
    .ended;
  writeFileSync(gamesFile, played.stdout);
  games = readGames(gamesFile);
  bytes = assemble(LEARNER_SOURCE);
}, 180_000);

function trained(steps) {
  const samples = games.flatMap(samplesOf);
  const learner = new Learner(bytes, seededRandom(1));
  const before = learner.measure(samples);
  for (let step = 0; step < steps; step++) {
    const batch = samples.filter((_, index) => index % 8 === step % 8);
    learner.learn(batch, 0.003 * Math.min(1, step / 10));
  }
  return { learner, before, after: learner.measure(samples) };
}

test('self-play takes the rule sets in turn, and scores each move after the opening', () => {
  expect(games.slice(0, 4).map(({ rules }) => rules)).toEqual(RULE_NAMES);
  for (const { moves, scores } of games) {
    expect(scores).toHaveLength(moves.split(' ').length);
    expect([scores[0], typeof scores.at(-1)]).toEqual([null, 'number']);
  }
});

test('a target leans on what followed, except after a random move', () => {
  const game = { rules: 'freestyle', size: 15, winner: 'black', moves: 'h8 h9 i9' };
  const targetsOf = (passedOver) =>
    samplesOf({ ...game, scores: [null, 0, 0], passedOver }).map((it) => it[TARGET_AT] / CERTAIN);
  expect(targetsOf({})).toEqual([expect.closeTo(0.32), expect.closeTo(0.8)]);
  expect(targetsOf({ 1: 'g9' })).toEqual([expect.closeTo(0.5), expect.closeTo(0.8)]);
});

test('a lost position teaches no order', () => {
  const game = { rules: 'freestyle', size: 15, winner: 'black', moves: 'h8 h9' };
  const countAt = (score) => samplesOf({ ...game, scores: [null, score] })[0][MOVE_COUNT_AT];
  expect(countAt(0)).toBeGreaterThan(8);
  expect(countAt(-29_990)).toBe(0);
});

test('learning lowers both losses, and gives the same weights every time', () => {
  const { learner, before, after } = trained(200);
  expect(after.value).toBeLessThan(before.value - 0.05);
  expect(after.order).toBeLessThan(before.order - 0.5);
  expect(trained(200).learner.quantise()).toEqual(learner.quantise());
});

test.each(RULE_NAMES)('in %s, the quantised network gives the values that were learnt', (rules) => {
  const { learner } = trained(100);
  const position = new Position(tablesFor(rules), 15, learner.quantise());
  const logits = pointsOf(games[0].moves)
    .slice(0, 20)
    .map((point) => {
      position.play(cellOf(point));
      learner.measure([sampleOf(position, 0, [])]);
      return [learner.latestLogit, position.network.value(position.side, flagsOf(position)) / 1024];
    });
  expect(Math.max(...logits.map(([learnt]) => Math.abs(learnt)))).toBeGreaterThan(0.5);
  expect(logits.filter(([learnt, played]) => Math.abs(learnt - played) > 0.15)).toEqual([]);
});

test.each(RULE_NAMES)('in %s, the quantised network orders the moves as was learnt', (rules) => {
  const { learner } = trained(100);
  const position = new Position(tablesFor(rules), 15, learner.quantise());
  const losses = pointsOf(games[0].moves)
    .slice(0, 20)
    .flatMap((point) => {
      position.play(cellOf(point));
      const cells = listedCells(position);
      if (cells.length < 2) return [];
      position.moves.set(cells);
      orderMoves(position, cells.length);
      const logits = [...position.network.logits.subarray(0, cells.length)];
      // The trainer bounds a difference of logits at 20.
      const oddsOf = (logit) => Math.exp(Math.min(20, (logit - logits[0]) / 1024));
      const odds = logits.reduce((sum, logit) => sum + oddsOf(logit), 0);
      return [[learner.measure([sampleOf(position, 0, cells)]).order, Math.log(odds)]];
    });
  expect(Math.max(...losses.map(([learnt]) => learnt))).toBeGreaterThan(4);
  // Rounding the weights causes errors that grow with the logits.
  const isOff = ([learnt, played]) => Math.abs(learnt - played) > 0.2 + 0.05 * learnt;
  expect(losses.filter(isOff)).toEqual([]);
});
