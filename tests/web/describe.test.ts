import { WARNINGS } from '../../src/records/record';

/** The page picks its language as it loads. */
function textIn(language) {
  Object.defineProperty(globalThis, 'navigator', { value: { language }, configurable: true });
  jest.resetModules();
  return {
    ...jest.requireActual('../../src/web/text/describe'),
    ...jest.requireActual('../../src/web/text/language'),
  };
}

describe.each([
  ['en', /^[^\p{Script=Han}_]+\.$/u, ['resignation', 'On time', 'forfeit']],
  ['zh', /^\p{Script=Han}[^_]*。$/u, ['认输', '超时', '弃权']],
])('in %s', (language, sentence, mannerWords) => {
  const { t, describeReason } = textIn(language);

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
});
