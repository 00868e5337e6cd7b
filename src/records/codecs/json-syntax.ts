/** Cuts out the outermost JSON objects, whether they stand one a line, indented, or in an array. */
import type { Refusal } from '../../errors/refusal';
import { unreadable } from '../record';

export const MAX_JSON_NESTING = 32;
/** This is enough for the longest possible game, even with indentation. */
const MAX_OBJECT_LENGTH = 4 * 1024 * 1024;
/**
 * The most objects and arrays that one game may contain. Parsing a million of them would block the
 * server.
 */
const MAX_PARTS = 100_000;

export function* objectsIn(text: Iterable<string>): Generator<string | Refusal | null> {
  let object = '';
  let depth = 0;
  let parts = 0;
  let isInString = false;
  let isEscaped = false;
  let previous = '\n';
  for (const chunk of text) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const character = chunk[index];
      // A brace at the start of a line begins the next game, even if the current one was cut off.
      if (character === '{' && depth > 0 && previous === '\n') {
        yield unreadable('cut_off', 'The JSON object is cut off before the next one.');
        depth = 0;
      }
      previous = character;
      if (depth === 0) {
        if (character === '{')
          [object, start, depth, parts, isInString, isEscaped] = ['', index, 1, 0, false, false];
      } else if (isInString) {
        isInString = isEscaped || character !== '"';
        isEscaped = !isEscaped && character === '\\';
      } else if (character === '"') {
        isInString = true;
      } else if (character === '{' || character === '[') {
        parts++;
        if (++depth > MAX_JSON_NESTING)
          throw unreadable('too_deep', `The JSON nests deeper than ${MAX_JSON_NESTING} levels.`, {
            limit: MAX_JSON_NESTING,
          });
      } else if ((character === '}' || character === ']') && --depth === 0) {
        yield parts > MAX_PARTS
          ? unreadable('too_long', 'A JSON object is longer than any game.')
          : object + chunk.slice(start, index + 1);
      }
    }
    if (depth > 0) object += chunk.slice(start);
    if (object.length > MAX_OBJECT_LENGTH)
      throw unreadable('too_long', 'A JSON object is longer than any game.');
    yield null;
  }
  if (depth > 0) yield unreadable('cut_off', 'The JSON object is cut off at the end of the file.');
}
