import { join } from 'node:path';
import { EngineFailure, OutsideEngine } from '../../src/players/gomocup/outside-engine';
import { OutsideSeats } from '../../src/players/gomocup/outside-seats';
import { given } from '../game/scenario';
import { pointsOf } from '../rules/positions';
import { defer } from '../support/cleanup';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { mockEngine, PLODS } from '../support/mock-engine';

const PATIENT_MS = 50_000;
const A15 = { row: 1, col: 1 };

function launch({ path }) {
  const engine = new OutsideEngine([path], 'renju', 15);
  defer(() => engine.close());
  return engine;
}

async function expectFailure(move, text) {
  await expect(move).rejects.toBeInstanceOf(EngineFailure);
  await expect(move).rejects.toThrow(text);
}

test('it sends BEGIN and TURN while the game goes on, and the whole board after a takeback or a pass', async () => {
  const mock = mockEngine(PLODS);
  const engine = launch(mock);
  expect(await engine.move([], 99.6, PATIENT_MS)).toEqual(A15);
  await engine.move(pointsOf('a15 h9'), 100, PATIENT_MS);
  await engine.move(pointsOf('a15 i9'), 100, PATIENT_MS);
  await engine.move([...pointsOf('a15 i9 c15'), null], 100, PATIENT_MS);
  expect(mock.orders().join(' | ')).toBe(
    'START 15 | BEGIN | TURN 7,6 | RESTART | BOARD | 0,0,1 | 8,6,2 | DONE | RESTART | BOARD | 0,0,1 | 8,6,2 | 2,0,1 | DONE',
  );
  expect(mock.heard()).toEqual(expect.arrayContaining(['INFO timeout_turn 100', 'INFO rule 4']));
});

test('a program that knows no RESTART is ended and run again', async () => {
  const mock = mockEngine(PLODS, { onRestart: "say('UNKNOWN')" });
  const engine = launch(mock);
  await engine.reset();
  await engine.reset();
  expect(await engine.move([], 100, PATIENT_MS)).toEqual(A15);
  await eventually(() => expect(mock.orders()).toContain('END'));
  expect(mock.orders().filter((line) => line !== 'END')).toEqual([
    'START 15',
    'RESTART',
    'START 15',
    'BEGIN',
  ]);
});

test('chatter before the move is passed over, and -1,-1 is a pass', async () => {
  const chatter =
    "['MESSAGE 3,3', 'DEBUG 4,4', 'ERROR no book', '', 'x'.repeat(200000)].forEach(say)";
  const engine = launch(mockEngine(`${chatter}; say(turn === 0 ? ' 0 , 0 ' : '-1,-1')`));
  expect(await engine.move([], 100, PATIENT_MS)).toEqual(A15);
  expect(await engine.move(pointsOf('a15 h8'), 100, PATIENT_MS)).toBeNull();
});

test('a SUGGEST is answered with PLAY', async () => {
  const mock = mockEngine('say(`SUGGEST ${turn},0`)');
  const engine = launch(mock);
  expect(await engine.move([], 100, PATIENT_MS)).toEqual(A15);
  await engine.move(pointsOf('a15 h8'), 100, PATIENT_MS);
  expect(mock.orders()).toEqual(['START 15', 'BEGIN', 'PLAY 0,0', 'TURN 7,7', 'PLAY 1,0']);
});

test('the memory limit is told once, before the first move', async () => {
  const mock = mockEngine(PLODS);
  const engine = launch(mock);
  await engine.move([], 100, PATIENT_MS);
  await engine.move(pointsOf('a15 h8'), 100, PATIENT_MS);
  expect(mock.heard().filter((line) => /max_memory|BEGIN/.test(line))).toEqual([
    'INFO max_memory 367001600',
    'BEGIN',
  ]);
});

test.each([
  ['START', '', { onStart: "say('ERROR too small')" }, /no answer in \d{4} ms.*too small/],
  ['a turn', "say('UNKNOWN BEGIN')", {}, /no answer in \d{4} ms.*UNKNOWN BEGIN/],
])('a program that only complains of %s is not waited for', async (_, onTurn, more, text) => {
  await expectFailure(launch(mockEngine(onTurn, more)).move([], 100, PATIENT_MS), text);
});

test('a program may complain, and still answer within its time', async () => {
  const mock = mockEngine("say('ERROR no book'); setTimeout(() => say('0,0'), 1200)", {
    onStart: "say('ERROR no settings file'); say('OK')",
  });
  expect(await launch(mock).move([], 20_000, PATIENT_MS)).toEqual(A15);
});

test('a program that dies fails for good, with its last complaint', async () => {
  const engine = launch(mockEngine("say('ERROR out of memory'); process.exit(3)"));
  const text = 'ended (status 3), after saying "ERROR out of memory"';
  await expectFailure(engine.move([], 100, PATIENT_MS), text);
  await expectFailure(engine.reset(), text);
});

test('a missing program fails', () =>
  expectFailure(launch({ path: join(freshFolder(), 'none') }).reset(), 'could not be started'));

test.each([
  ['hangs', ''],
  ['only babbles', "for (let n = 0; n < 1000; n++) say('thinking ' + n)"],
])('a program that %s fails at the limit', async (_, onTurn) => {
  await expectFailure(launch(mockEngine(onTurn)).move([], 1, 1), 'gave no answer in 1 ms');
});

test('a program that ignores END is killed', async () => {
  const mock = mockEngine("note(process.pid); say('0,0')", {
    onEnd: 'setTimeout(() => {}, 50000)',
  });
  const engine = new OutsideEngine([mock.path], 'renju', 15);
  await engine.move([], 100, PATIENT_MS);
  jest.useFakeTimers();
  engine.close();
  jest.runAllTimers();
  jest.useRealTimers();
  const pid = Number(mock.heard().find((line) => /^\d+$/.test(line)));
  await eventually(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'));
});

describe('seats', () => {
  const gameOf = (id) => ({ ...given({}).game, id });

  function seatsOf(mock) {
    const seats = new OutsideSeats(new Map([['mock', mock.path]]));
    defer(() => seats.close());
    const move = (id, signal = new AbortController().signal, name = 'mock') =>
      seats.move(gameOf(id), name, () => PATIENT_MS, signal);
    return { seats, move };
  }

  test("hide the server's environment, and end a program with its game", async () => {
    process.env.MOCK_SECRET = 'secret';
    defer(() => delete process.env.MOCK_SECRET);
    const mock = mockEngine("say('MOCK_SECRET' in process.env ? '9,9' : '0,0')");
    const { seats, move } = seatsOf(mock);
    expect(await move('one')).toEqual(A15);
    seats.release('one');
    await eventually(() => expect(mock.orders()).toContain('END'));
  });

  test('serve more games than they have processes', async () => {
    const { move } = seatsOf(mockEngine(PLODS));
    expect(await Promise.all([...'abcde'].map((id) => move(id)))).toEqual(Array(5).fill(A15));
  });

  test('end a program whose move is no longer wanted', async () => {
    const mock = mockEngine('');
    const wanted = new AbortController();
    const move = seatsOf(mock).move('one', wanted.signal);
    await eventually(() => expect(mock.orders()).toContain('BEGIN'));
    wanted.abort();
    await expectFailure(move, 'was closed');
  });

  test('start nothing that is not listed', () => {
    const mock = mockEngine(PLODS);
    return expectFailure(seatsOf(mock).move('one', undefined, mock.path), 'not in ENGINES');
  });
});
