/**
 * What a screen was showing, kept for each entry of the tab's history so that Back and a reload
 * restore it. The entry itself holds only a key, since browsers limit how often it may be rewritten.
 */
import { makeKey } from './api/request';

export interface Kept<Value> {
  value: Value;
}

/** A value that belongs to the present entry of the history, even after the visitor has left it. */
export function keepForEntry<Value>(name: string, initial: Value): Kept<Value> {
  if (typeof history.state !== 'string') history.replaceState(makeKey(), '');
  const key = `gomoku view ${history.state as string} ${name}`;
  let value = read<Value>(key) ?? initial;
  return {
    get value(): Value {
      return value;
    },
    set value(changed: Value) {
      value = changed;
      write(key, changed);
    },
  };
}

function read<Value>(key: string): Value | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? 'null') as Value | null;
  } catch {
    return null;
  }
}

function write(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Where storage is off or full, the screen starts afresh next time.
  }
}

/** Scrolls to where the visitor left this entry, and notes where they leave it this time. */
export function restoreScroll(signal: AbortSignal): void {
  const top = keepForEntry('scroll', 0);
  const note = (): void => void (top.value = scrollY);
  scrollTo(0, top.value);
  signal.addEventListener('abort', note);
  addEventListener('pagehide', note, { signal });
}
