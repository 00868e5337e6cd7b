/** Any bytes give finished games or refusals, and nothing else. */
import fc from 'fast-check';
import { Refusal } from '../../src/errors/refusal';
import { viewEvents, viewGame } from '../../src/game/view';
import { writeRecord } from '../../src/records/write';
import { judged, TEXTS } from './reading';

// Most of these files are refused, and gathering each refusal's stack would take most of the time.
Error.stackTraceLimit = 0;

const PIECES = [
  ...'()[]{}<>;,:"\\&\n\0 0-9zZ梅',
  ...['pass', '--', 'white', '1-0', '-1', '99999999999', 'null', '1e999', 'h0', 'z99', 'tt', 'AB['],
  ...['&#x110000;', '&constructor;', '__proto__', '<game>', '</database>', '<![CDATA[', '\\ud800'],
  ...['黑', '白胜', '①', '第十手', '->', '$1', '%', '%2C', '?mvs=', 'https://', '#', 'resign'],
];

const anyEdit = fc.record({
  at: fc.noBias(fc.nat(100_000)),
  removed: fc.constantFrom(0, 0, 1, 1, 2, 5, 40),
  added: fc.oneof(fc.constant(''), fc.constantFrom(...PIECES), fc.uint8Array({ maxLength: 3 })),
});

function edit(file, { at, removed, added }) {
  const start = at % (file.length + 1);
  return Buffer.concat([
    file.subarray(0, start),
    Buffer.from(added),
    file.subarray(start + removed),
  ]);
}

/** Swaps whole words, which keeps the syntax and so reaches the referee. */
function reword(text, swaps) {
  const parts = text.split(/(\w+)/);
  const words = (parts.length - 1) / 2;
  for (const [to, from] of swaps)
    parts[2 * (to % words) + 1] = typeof from === 'string' ? from : parts[2 * (from % words) + 1];
  return parts.join('');
}

function outcomesOf(file, hints) {
  try {
    return judged(file, hints);
  } catch (error) {
    if (error instanceof Refusal) return [error];
    throw error;
  }
}

const DRESSED = [
  ['pos', '第1手 黑：H8（好棋）\n② White -> I9\n(3) ● J10 黑胜\n'],
  ['link', 'See https://renjuportal.com/?mvs=778695 and example.org/?moves=h8%2Ci9.\n'],
  ['playok', '[Black "Ann"]\n\n1. h8 {slow} 1... i9 $1 (1... h9) ; why\n2. j10 1-0\n'],
];

const withLog = writeRecord(judged(TEXTS.rif)[0].game, 'json').text;

test.each(
  [...Object.entries(TEXTS), ['json', withLog], ...DRESSED].map(([format, text]) => ({
    format,
    text,
  })),
)('$format', ({ format, text }) => {
  const place = fc.noBias(fc.nat(100_000));
  const anyFile = fc.oneof(
    fc.uint8Array({ maxLength: 60 }),
    fc.array(anyEdit, { maxLength: 4 }).map((edits) => edits.reduce(edit, Buffer.from(text))),
    fc
      .array(fc.tuple(place, fc.oneof(place, fc.constantFrom(...PIECES))), { maxLength: 3 })
      .map((swaps) => reword(text, swaps)),
  );
  const seen = new Set();
  fc.assert(
    fc.property(
      anyFile,
      fc.constantFrom({}, { format }, { format, rules: 'renju' }),
      (file, hints) => {
        for (const outcome of outcomesOf(file, hints)) {
          seen.add(outcome instanceof Refusal);
          if (outcome instanceof Refusal) {
            expect(outcome.message).toMatch(/^.{15,500}$/s);
          } else {
            expect(viewGame(outcome.game).status).toBe('finished');
            expect(viewEvents(outcome.game).at(-1).result).toBeDefined();
          }
        }
      },
    ),
    { seed: 20260102, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  );
  expect(seen.size).toBe(2);
});
