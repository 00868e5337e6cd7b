import fc from 'fast-check';
import { isUsername, nameKeyOf, usernameFrom } from '../../../src/service/accounts/usernames';

test.each(['Bo', '五子', 'Zoe\u0301', 'हिन्दी', 'น้ำ', 'a_b-9', '𠮷'.repeat(30)])(
  '%s is a name',
  (name) => {
    expect(isUsername(name)).toBe(true);
  },
);

test.each([
  'x',
  'x'.repeat(31),
  'a b',
  'a/b',
  'a.b',
  'ab\n',
  '\u0301ab',
  'ab\ufe0f',
  '\u3164\u3164',
  'a😀',
  'a\ud800',
])('%j is not', (name) => expect(isUsername(name)).toBe(false));

test.each([
  ['Zoé', 'ZOE\u0301'],
  ['Ｍｅｉ', 'mei'],
  ['Straße', 'STRASSE'],
  ['STRAẞE', 'strasse'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['ｶﾞｲ', 'ガイ'],
])('%s and %s are one name', (one, other) => {
  expect(nameKeyOf(one)).toBe(nameKeyOf(other));
});

test("a provider's suggestion always gives a valid name", () => {
  expect(usernameFrom('mei.li@example.com', 0)).toBe('mei_li');
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 80 }), fc.nat(12), (text, attempt) =>
      isUsername(usernameFrom(text, attempt)),
    ),
    { seed: 1, numRuns: 2000 },
  );
});
