import fc from 'fast-check';
import { decide, timeoutOf } from '../../src/game/decide';
import { evolve } from '../../src/game/evolve';
import { newGame, vacantSeat } from '../../src/game/game';
import { OPENINGS, PROTOCOLS } from '../../src/game/openings/protocols';
import { tidyName } from '../../src/game/names';
import { Refusal } from '../../src/errors/refusal';
import { SEATS } from '../../src/game/seat';
import { ANONYMOUS, BASE_SETTINGS } from '../../src/game/settings';
import { turnOf } from '../../src/game/turn';
import { statedResultOf } from '../../src/records/metadata';
import { writeRecord } from '../../src/records/write';
import { makePoint } from '../../src/rules/point';
import { RULE_SETS } from '../../src/rules/rule-set';
import { COMPUTER, given, VACANT } from '../game/scenario';
import { factsOf, GAME, judged } from './reading';

Error.stackTraceLimit = 0;

test.each(['sgf', 'psq', 'rif'])(
  '%s holds no control character that could drive a terminal',
  (format) => {
    const name = 'Ann\x1b[2J\x9b2J\x07';
    const players = { player1: { ...ANONYMOUS, name }, player2: ANONYMOUS };
    const info = { ...BASE_SETTINGS.info, event: name, note: name };
    const { text } = writeRecord(given({ players, info }, 'h8').game, format);
    expect(text).toContain('Ann');
    expect(text).not.toMatch(/(?![\r\n])\p{Cc}/u);
  },
);

test('an export from when takebacks left the increments keeps its clock', () => {
  const clock = { initialMs: 1000, incrementMs: 5000, perMoveMs: null, firstMoveMs: null };
  const played = given({ clock, takebacks: true }, 'h8 h9 a1 a2').game;
  const undo = { type: 'undo', player: 'player1' };
  const old = evolve(played, decide(played, undo, 4000, { incrementsKept: true }));
  const [{ game }] = judged(writeRecord(old, 'json').text);
  expect(game.events.slice(0, 5)).toEqual(old.events);
});

const HOSTILE = [
  ...[
    '];B[aa]',
    '\\',
    ')(;GM[4]',
    '"/><game>',
    '&amp;',
    ']]>',
    '{"moves":[]}',
    '[Event "x"]',
    'B(H,8)',
  ],
  ...[
    '\n1,1,0\n',
    '-1',
    '0,Caro',
    'Piskvorky 9x9',
    'CA[gb2312]',
    ' a=',
    '\r\n',
    '\t',
    ' ',
    '梅😀',
    '\u202e',
    '\x85',
  ],
];
const anyText = fc.option(
  fc.array(fc.constantFrom(...HOSTILE), { maxLength: 4 }).map((parts) => parts.join('')),
);
const anyPlayer = anyText.map((name) => ({ ...ANONYMOUS, name }));

const anySettings = fc
  .record({
    opening: fc.constantFrom('free', 'free', 'free', ...OPENINGS),
    luck: fc.nat(3),
    size: fc.constantFrom(5, 15, 15, 15, 20, 26),
    onForbidden: fc.constantFrom('reject', 'lose'),
    players: fc.record({
      player1: anyPlayer,
      player2: fc.oneof(anyPlayer, fc.constantFrom(VACANT, COMPUTER)),
    }),
    clock: fc.constantFrom(
      null,
      { initialMs: 6000, incrementMs: 100, perMoveMs: null, firstMoveMs: null },
      { initialMs: null, incrementMs: 0, perMoveMs: 900, firstMoveMs: null },
    ),
    info: fc.record({
      event: anyText,
      round: anyText,
      note: anyText,
      playedAt: fc.constantFrom(null, '2025-03-01', '2025-03-01T10:00:00.000Z'),
    }),
  })
  .map(({ luck, size, ...chosen }) => {
    const protocol = PROTOCOLS[chosen.opening];
    const rules = protocol.rules[luck % protocol.rules.length];
    const onlySize = protocol.onlySize ?? RULE_SETS[rules].onlySize;
    return {
      ...BASE_SETTINGS,
      ...chosen,
      rules,
      size: onlySize ?? size,
      access: 'tokens',
      takebacks: true,
    };
  });

const OTHER_TYPES = ['pass', 'undo', 'accept_undo', 'decline_undo', 'offer_draw', 'decline_draw'];
const anyStep = fc.record({
  type: fc.oneof(
    { weight: 60, arbitrary: fc.constant(null) },
    { weight: 20, arbitrary: fc.constantFrom(...OTHER_TYPES) },
    { weight: 1, arbitrary: fc.constantFrom('resign', 'abort', 'accept_draw') },
  ),
  luck: fc.noBias(fc.nat(100_000)),
  thinkingMs: fc.nat(500),
});

function commandOf(game, { type, luck }, name) {
  if (vacantSeat(game)) return { type: 'join', player: 'player2', name };
  if (type) return { type, player: SEATS[luck % 2] };
  const { size } = game.settings;
  const { player, actions, zone, count, offers } = turnOf(game);
  const side = Math.min(size, zone?.inside ?? (zone ? size : 6));
  const corner = Math.floor((size - side) / 2) + 1;
  const near = { row: corner + (luck % side), col: corner + (Math.floor(luck / side) % side) };
  return {
    type: actions.includes('move') ? 'move' : actions[luck % actions.length],
    player,
    color: luck % 3 ? 'black' : 'white',
    count: 1 + (luck % 3),
    point: offers[luck % offers.length] ?? makePoint(near, size),
    points: Array.from({ length: count }, (_, index) => `${'abc'[luck % 3]}${index + 1}`),
  };
}

const anyGame = fc
  .tuple(anySettings, fc.array(anyStep, { maxLength: 70, size: 'max' }), anyText)
  .map(([settings, steps, name]) => {
    let game = newGame('id', settings, 0);
    let now = 0;
    for (const step of steps) {
      now += step.thinkingMs;
      const command = timeoutOf(game, now)
        ? { type: 'timeout', player: 'player1' }
        : commandOf(game, step, name);
      // A busy server decides a little after the command came.
      const event = decide(game, { ...command, arrivedAt: now }, (now += step.luck % 50));
      if (!(event instanceof Refusal)) game = evolve(game, event);
    }
    return game;
  });

const GAMES = fc.sample(anyGame, { seed: 20260103, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });

function copyOf(game, format) {
  const hints = format === 'pos' ? { rules: game.settings.rules } : {};
  const outcomes = judged(writeRecord(game, format).text, hints);
  expect(outcomes).toMatchObject([{ game: { settings: { source: format } } }]);
  return outcomes[0].game;
}

test('the random games cover every kind of event', () => {
  const types = new Set(GAMES.flatMap(({ events }) => events.map(({ type }) => type)));
  const steps = ['choose_color', 'place_two', 'declare', 'offer', 'select'];
  expect([...types]).toEqual(
    expect.arrayContaining([...OTHER_TYPES, ...steps, 'join', 'timeout', 'resign']),
  );
});

test('json gives back the settings and the whole log', () => {
  for (const game of GAMES) {
    const copy = copyOf(game, 'json');
    expect(copy.settings).toEqual({ ...game.settings, source: 'json' });
    if (game.result) expect({ ...copy, settings: game.settings }).toEqual(game);
    else expect(copy.events.slice(0, -1)).toEqual(game.events);
  }
});

const hasPass = ({ moves }) => moves.some(({ point }) => point === 'pass');

test.each([
  ['sgf', () => false],
  ['rif', ({ settings }) => settings.size !== 15],
  ['psq', hasPass],
  ['pos', ({ settings, moves }) => settings.size !== 15 || moves.length === 0],
])('%s gives back the same game, or refuses one that it cannot hold', (format, mayRefuse) => {
  for (const game of GAMES) {
    if (mayRefuse(game)) {
      expect(() => writeRecord(game, format)).toThrow(
        expect.objectContaining({ code: 'unrepresentable' }),
      );
      continue;
    }
    const copy = copyOf(game, format);
    const [facts, { rules, size, moves, ...rest }] = [factsOf(copy), factsOf(game)];
    expect(facts).toMatchObject({ rules, size, moves });
    const holdsMore = format === 'sgf' || format === 'rif';
    if (holdsMore || game.result?.reason === 'five')
      expect(statedResultOf(copy)).toBe(statedResultOf(game));
    if (!holdsMore) continue;
    for (const color of ['black', 'white'])
      expect(facts[color]).toBe(
        (rest[color]?.trim() && tidyName(rest[color].replaceAll('\x85', '\uFFFD'))) || null,
      );
    for (const field of ['event', 'round', 'note'])
      expect(facts[field]).toBe(
        rest[field]?.trim() ? rest[field].replaceAll('\x85', '\uFFFD') : null,
      );
    expect(facts.playedAt).toBe(rest.playedAt?.slice(0, 10) ?? null);
    if (format === 'rif' && game.progress.steps.length === 0 && game.moves.length > 5)
      expect([facts.opening, facts.blackSeat]).toEqual([rest.opening, rest.blackSeat]);
  }
});

test.each([
  ['sgf', ';B[aa];W[bn])'],
  ['psq', 'Piskvorky 15x15, 11:11, 0\r\n1,1,0\r\n2,14,0\r\n'],
  ['pos', 'a15b2\n'],
  ['rif', '<move>a15 b2</move>'],
])('%s writes its own coordinates', (format, text) => {
  expect(writeRecord(given({}, 'a15 b2').game, format).text).toContain(text);
});

test('pos holds another size only if a move shows it', () => {
  expect(writeRecord(given({ size: 20 }, 't1').game, 'pos').text).toBe('t1\n');
  expect(() => writeRecord(given({ size: 20 }, GAME).game, 'pos')).toThrow('size 15, not 20');
});

test('a move list cannot hold a win after two passes, which it would read as a draw', () => {
  const [{ game }] = judged('(;RE[B+R];B[hh];W[];B[])');
  expect(() => writeRecord(game, 'pos')).toThrow('another result');
  expect(copyOf(game, 'sgf').result).toMatchObject({ winner: 'black' });
});
