import { setFlagsFromString } from 'node:v8';

/** On a large machine V8 lets garbage grow to four times the live heap before it collects. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
