import { KINDS_BY_CODE } from '../../src/errors/kinds';
import { Problem } from '../../src/http/problems/schema';

const FACTS = {
  point: 'h8',
  points: ['g7', 'i9'],
  player: 'player2',
  color: 'white',
  reason: 'double_three',
  zone: { inside: 3 },
  turn: { player: 'player2', actions: ['offer'], count: 2 },
  size: 15,
  count: 3,
  limit: 4096,
  moveNumber: 7,
  lineNumber: 12,
  text: 'zz',
  format: 'psq',
  errors: [{ path: 'player2.computer.engine', message: 'expected something else' }],
};
const JARGON =
  /undefined|null|NaN|\[object|player\d|[a-z]_[a-z]|[a-z][A-Z](?<!RenL)|[?/]\w|--|POST|GET|token|expected|DETAIL/;

const CAUSES = Problem.shape.code.options.flatMap((code) =>
  [undefined, ...(KINDS_BY_CODE[code] ?? [])].map((kind) => ({ code, kind, detail: 'DETAIL' })),
);

/** The page picks its language as it loads. */
function describerFor(language) {
  Object.defineProperty(globalThis, 'navigator', { value: { language }, configurable: true });
  jest.resetModules();
  return jest.requireActual('../../src/web/text/problems').describeProblem;
}

describe.each([
  ['en', /^[^\p{Script=Han}]+\.$/u],
  ['zh', /\p{Script=Han}.*。$/u],
])('in %s', (language, sentence) => {
  const describeProblem = describerFor(language);
  const unknown = describeProblem({ code: 'from_the_future', detail: 'DETAIL' });

  test('every code and kind is a plain sentence, as a refusal and as a failed import', () => {
    for (const cause of CAUSES) {
      for (const more of [{}, FACTS, { index: 0 }, { index: 0, ...FACTS }]) {
        const words = describeProblem({ ...cause, ...more });
        expect(words).toMatch(sentence);
        expect(words).not.toMatch(JARGON);
        expect(words).not.toContain(unknown);
      }
    }
  });

  test('what a newer server may send gets a plain sentence', () => {
    expect(unknown).toMatch(sentence);
    expect(describeProblem({ code: 'constructor', kind: 'toString' })).toBe(unknown);
    expect(describeProblem({ code: 'rate_limited', kind: 'new_kind' })).toBe(
      describeProblem({ code: 'rate_limited' }),
    );
    expect(describeProblem({ code: 'forbidden_move', reason: 'new_shape' })).not.toMatch(JARGON);
  });

  test('a failed import names its place', () => {
    const failure = { index: 0, code: 'occupied', point: 'h8', moveNumber: 7, lineNumber: 12 };
    const whole = { code: 'unreadable_record', kind: 'every_game_failed', failed: [failure] };
    for (const fact of ['h8', '7', '12']) expect(describeProblem(failure)).toContain(fact);
    expect(describeProblem({ ...whole, count: 1 })).toBe(describeProblem(failure));
    expect(describeProblem({ ...whole, count: 30 })).toContain('30');
  });

  test('a limit says how long to wait', () => {
    const wait = (retryAfter) =>
      describeProblem({ code: 'rate_limited', kind: 'wrong_passwords', retryAfter });
    expect(wait(42)).toMatch(/42 (seconds|秒)/);
    expect(wait(841)).toMatch(/15 (minutes|分钟)/);
  });

  test('each field of a form has its own sentence', () => {
    const paths = ['clock', 'clock.initialMs', 'player1.name', 'opening', 'size', 'cursor', 'new'];
    paths.push('username', 'password', 'player2.account');
    const sentences = paths.map((path) =>
      describeProblem({ code: 'invalid_request', errors: [{ path, message: 'expected more' }] }),
    );
    expect(new Set(sentences).size).toBe(paths.length);
    expect(sentences.join(' ')).not.toMatch(JARGON);
  });
});
