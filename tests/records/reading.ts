import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../src/errors/refusal';
import { judgeRecord } from '../../src/records/judge';
import { readRecords } from '../../src/records/read';
import { nameOf } from '../../src/game/names';

/** The invented game of most samples. Black wins with the diagonal from j10 to n6. */
export const GAME = 'h8 i9 j10 i8 i10 h10 j8 j9 k9 g11 l8 g9 m7 i11 n6';

export const sample = (name) => readFileSync(join(__dirname, 'data', name));

const PSQ_MOVES = '8,8 9,7 10,6 9,8 9,6 8,6 10,8 10,7 11,7 7,5 12,8 7,7 13,9 9,5 14,10'.split(' ');

export const psqOf = (moves = PSQ_MOVES, trailer = 'ONE.zip\nTWO.zip\n-1\n2,Renju\n') =>
  `Piskvorky 15x15, 11:11, 0\n${moves.map((move) => `${move},120\n`).join('')}${trailer}`;

export const playokOf = (moves, { result = '1-0', type = '61,15' } = {}) =>
  `[Event "?"]\n[Date "2025.03.01"]\n[Black "Ann"]\n[White "Bo"]\n[Result "${result}"]\n[GameType "${type}"]\n\n${moves} ${result}\n`;

export const rifOf = (games, rule = 'RIF') => `<?xml version="1.0"?>
<database>
<rules><rule id="7" name="${rule}"/></rules>
<players><player id="1" name="Ann" surname="Müller"/><player id="2" name="Bo" surname="Li"/></players>
<games>${games}</games>
</database>
`;

export const rifGame = (moves, attributes = '') =>
  `<game rule="7" black="1" white="2" ${attributes}><move>${moves}</move></game>`;

/** `GAME` in each format. */
export const TEXTS = {
  sgf: sample('plain.sgf').toString().replace('Ann', '黑方').replaceAll(';W', '\n;W'),
  psq: psqOf(),
  pos: '1. h8 i9 2. j10 i8 3. i10 h10\n4. j8 j9 5. k9 g11 6. l8 g9\n7. m7 i11 8. n6\n',
  rif: rifOf(rifGame(GAME, 'alt="g7" swap="R" bresult="1"')),
  json: `${JSON.stringify({ rules: 'renju', moves: GAME.split(' ') }, null, 2)}\n`,
  playok: playokOf(
    '1. h8 i9 2. j10 black 3. i8 i10 4. h10 j8 5. j9 k9 6.\ng11 l8 7. g9 m7 8. i11 n6',
    {
      result: '0-1',
    },
  ),
  c5: `${new TextDecoder('gbk').decode(sample('c5.txt'))}\n`,
  link: `https://www.gomocalc.com/#/${GAME.replaceAll(' ', '')}\n`,
  sav: `15\n15\n15\n${PSQ_MOVES.map((move) =>
    move
      .split(',')
      .map((n) => n - 1)
      .reverse()
      .join(' '),
  ).join('\n')}\n`,
};

/** Each game of a file as `{game, warnings}`, or its refusal. */
export function judged(file, hints = {}) {
  const chunks = Array.isArray(file) ? file : [Buffer.from(file)];
  const { format, entries } = readRecords(() => chunks, hints);
  const arrival = { id: 'id', now: 0, source: format, visibility: 'public' };
  return [...entries()]
    .filter((entry) => entry !== null)
    .map((entry) => (entry instanceof Refusal ? entry : judgeRecord(entry, hints, arrival)));
}

export const factsOf = (game) => ({
  ...game.settings.info,
  source: game.settings.source,
  rules: game.settings.rules,
  size: game.settings.size,
  opening: game.settings.opening,
  moves: game.moves.map(({ point }) => point).join(' '),
  black: nameOf(game, 'black'),
  white: nameOf(game, 'white'),
  blackSeat: game.black,
  winner: game.result?.winner,
  reason: game.result?.reason,
  steps: game.events
    .filter(({ type }) => !['move', 'pass', 'end'].includes(type))
    .map(({ player, type, color, count, points, point }) =>
      `${player} ${type} ${color ?? count ?? points ?? point ?? ''}`.trim(),
    ),
});

export const read = (file, hints = {}) =>
  judged(file, hints).map((outcome) =>
    outcome instanceof Refusal
      ? { code: outcome.code, failure: outcome.message }
      : { ...factsOf(outcome.game), warnings: outcome.warnings },
  );

export const failure = (cause) => ({ failure: expect.stringContaining(cause) });
