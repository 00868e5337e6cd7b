import { Pool, QUEUE_LIMITS, THREADS_PER_LANE } from '../../src/players/pool';
import { given } from '../game/scenario';
import { pointsOf } from '../rules/positions';
import { defer } from '../support/cleanup';
import { eventually } from '../support/eventually';

// One thread a lane, on any machine.
jest.mock('node:os', () => ({ ...jest.requireActual('node:os'), availableParallelism: () => 2 }));

const ENDLESS = {
  rules: 'freestyle',
  size: 15,
  moves: pointsOf('a1 o15'),
  followsPass: false,
  lines: 10,
  timeMs: Infinity,
};
const FIVE = { ...ENDLESS, moves: pointsOf('a1 a2 b1 b2 c1 c2 d1 d2'), lines: 1 };
const TURN = { game: given({}).game, seat: 'player1', level: 1, timeMs: 100, answerBy: Infinity };
const UNAVAILABLE = { code: 'unavailable' };

const pool = new Pool();
afterAll(() => pool.close());

function analyse(question) {
  const caller = new AbortController();
  const answer = pool.run('background', 'analysis', question, caller.signal);
  const settled = answer.catch(() => {});
  const cancel = () => (caller.abort(), answer);
  defer(() => (caller.abort(), settled));
  return { answer, cancel };
}

test('a cancelled search ends with what it has, and the next takes its thread', async () => {
  const [first, second] = [analyse(ENDLESS), analyse(FIVE)];
  expect((await first.cancel()).lines).toHaveLength(10);
  expect((await second.answer).forcedWin).toEqual({ color: 'black', line: ['e1'] });
  expect(pool.load('background')).toBe(0);
});

test('a full queue refuses, until a waiting caller gives up', async () => {
  const jobs = Array.from({ length: THREADS_PER_LANE + QUEUE_LIMITS.background }, () =>
    analyse(ENDLESS),
  );
  await expect(analyse(FIVE).answer).rejects.toMatchObject(UNAVAILABLE);
  await expect(jobs.at(-1).cancel()).rejects.toMatchObject(UNAVAILABLE);
  expect(() => pool.checkCapacity('background')).not.toThrow();
});

test('a live turn does not wait for analyses', async () => {
  analyse(ENDLESS);
  analyse(ENDLESS);
  expect(await pool.run('live', 'turn', TURN)).toEqual({ type: 'move', point: { row: 8, col: 8 } });
  expect(pool.load('background')).toBe(2);
});

test('the less urgent lanes slow down while a more urgent one searches', async () => {
  const quiet = new Pool();
  const running = {};
  jest.spyOn(quiet, 'threads').mockImplementation((lane) => ({
    run: ({ shouldThrottle }) =>
      new Promise((finish) => (running[lane] = { shouldThrottle, finish })),
  }));
  const slowed = async (lane) => {
    quiet.run(lane, 'turn', TURN);
    await eventually(() => expect(running[lane]).toBeDefined());
    return Object.keys(running).filter((lane) => running[lane].shouldThrottle[0] === 1);
  };
  expect(await slowed('exhibition')).toEqual([]);
  expect(await slowed('background')).toEqual(['exhibition']);
  expect(await slowed('live')).toEqual(['exhibition', 'background']);
});

test('a crashed thread fails its own job alone, and is replaced', async () => {
  await analyse(FIVE).answer;
  const [doomed, next] = [analyse(ENDLESS), analyse(FIVE)];
  await eventually(() => expect(pool.threads('background').queueSize).toBe(0));
  await pool.threads('background').threads[0].terminate();
  await expect(doomed.answer).rejects.toThrow('exited');
  expect((await next.answer).lines[0].point).toBe('e1');
});

test('closing ends the jobs that run and wait, and refuses new ones', async () => {
  const closing = new Pool();
  const run = () => closing.run('background', 'analysis', ENDLESS);
  const jobs = Promise.allSettled([run(), run()]);
  await closing.close();
  expect(await jobs).toMatchObject([{ status: 'rejected' }, { reason: UNAVAILABLE }]);
  await expect(run()).rejects.toMatchObject(UNAVAILABLE);
});
