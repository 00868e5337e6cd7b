import { randomInt } from 'node:crypto';

export const MIN_USERNAME_LENGTH = 2;
export const MAX_USERNAME_LENGTH = 30;

/** Scripts such as Hindi and Thai write their vowels as marks, so a letter may be followed by some. */
const CHARACTER = /\p{L}\p{M}{0,4}|[\p{Nd}\p{Nl}_-]/gu;
/** A few letters and marks are never drawn, and would let two names look the same. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

const validCharactersOf = (text: string): string[] => [
  ...(text.replace(INVISIBLE, '').match(CHARACTER)?.join('') ?? ''),
];

export function isUsername(text: string): boolean {
  const valid = validCharactersOf(text);
  return (
    valid.join('') === text &&
    valid.length >= MIN_USERNAME_LENGTH &&
    valid.length <= MAX_USERNAME_LENGTH
  );
}

/**
 * The form in which names are compared. JavaScript has no case folding, but going through both
 * cases has its effect: ẞ, ß and ss become the same.
 */
export const nameKeyOf = (username: string): string =>
  username.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

/**
 * A valid name made from one that an identity provider suggests. After the first attempt it ends in
 * random digits. An email address loses its domain, since usernames are public.
 */
export function usernameFrom(suggested: string, attempt: number): string {
  const valid = validCharactersOf(
    suggested
      .split('@')[0]
      .trim()
      .replace(/[\s.]+/g, '_'),
  );
  const stem = valid.length < MIN_USERNAME_LENGTH ? [...'player'] : valid;
  const suffix = attempt === 0 ? '' : `-${randomInt(10 ** Math.min(attempt + 2, 9))}`;
  return stem.slice(0, MAX_USERNAME_LENGTH - suffix.length).join('') + suffix;
}
