/** The visitor's language: their last choice, or else the browser's. */
import { load, save } from '../storage';
import { en, type Words } from './en';
import { zh } from './zh';

/** The words of the present language. A screen is built afresh when it changes. */
export let t: Words = (load<string>('language') ?? navigator.language).startsWith('zh') ? zh : en;

export function switchLanguage(): void {
  t = t === en ? zh : en;
  save('language', t.locale);
}

/** A newer server may send a value that has no word here yet. */
export const wordFor = (
  words: Readonly<Record<string, string>>,
  value: string | number,
  fallback = String(value),
): string => (Object.hasOwn(words, value) ? words[value] : fallback);
