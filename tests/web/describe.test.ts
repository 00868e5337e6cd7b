import { WARNINGS } from '../../src/records/record';

/** The page picks its language as it loads. */
function textIn(language) {
  Object.defineProperty(globalThis, 'navigator', { value: { language }, configurable: true });
  jest.resetModules();
  return {
    ...jest.requireActual('../../src/web/text/describe'),
    ...jest.requireActual('../../src/web/text/language'),
    ...jest.requireActual('../../src/web/tournaments/describe'),
  };
}

describe.each([
  ['en', /^[^\p{Script=Han}_]+\.$/u, ['resignation', 'On time', 'forfeit']],
  ['zh', /^\p{Script=Han}[^_]*。$/u, ['认输', '超时', '弃权']],
])('in %s', (language, sentence, mannerWords) => {
  const { t, describeOutcome, describeReason } = textIn(language);

  test.each(WARNINGS)('the warning %s is a sentence', (warning) => {
    expect(t.archive.warnings[warning]).toMatch(sentence);
  });

  test('a recorded result says how the game was won, if the page knows that manner', () => {
    const describeManner = (manner) => describeReason({ reason: 'recorded', manner });
    expect(['resignation', 'timeout', 'forfeit'].map(describeManner)).toEqual(
      mannerWords.map((word) => expect.stringContaining(word)),
    );
    for (const manner of [undefined, null, 'from_the_future'])
      expect(describeManner(manner)).toBe(t.result.reasons.recorded);
  });

  test('an arbiter’s double forfeit is neither a draw nor put down to a record', () => {
    const draw = { winner: null, reason: 'arbiter' };
    const forfeit = { ...draw, manner: 'forfeit' };
    expect([draw, forfeit].map(describeOutcome)).toEqual([t.result.draw, t.result.bothForfeit]);
    expect(describeReason(forfeit)).toBe(t.result.arbitersForfeit);
  });
});

test.each([
  [{ player: 'player1' }, '1-0', null],
  [{ player: 'player1' }, '+-', null],
  [{ player: null }, '1/2-1/2', null],
  [{ player: null, manner: 'forfeit' }, '--', null],
  [{ player: 'player1' }, '0-1', 'Bo wins'],
  [{ player: null }, '+-', 'Ada wins by forfeit'],
  [{ player: 'player2' }, '1/2-1/2', 'Draw'],
  [{ player: null, manner: 'forfeit' }, '1/2-1/2', 'Draw'],
  [{ player: null }, '--', 'Both forfeit'],
])(
  'a game that ended as %j on a board that reads %s is overruled as %s',
  (result, board, outcome) => {
    const players = { player1: { name: 'Ada' }, player2: { name: 'Bo' } };
    expect(textIn('en').describeOverruling({ result, players }, board)).toBe(
      outcome && `The arbiter has changed the result in the tournament to “${outcome}”.`,
    );
  },
);
