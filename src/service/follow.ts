import type { Cancel } from './time';

/** Something whose every change raises its version. A subscriber gets null once it is deleted. */
interface Followed<State> {
  read(): Promise<State>;
  subscribe(listener: (state: State | null) => void): Cancel;
  versionOf(state: State): number;
}

/** Calls `listener` with the state as it is, and with each later version until `signal` aborts. */
export async function follow<State>(
  followed: Followed<State>,
  signal: AbortSignal,
  listener: (state: State | null) => void,
): Promise<void> {
  let seen = -1;
  const tellIfNew = (state: State | null): void => {
    if (state && followed.versionOf(state) <= seen) return;
    seen = state ? followed.versionOf(state) : Infinity;
    listener(state);
  };
  // Subscribing before reading means that no change can slip in between the two.
  const cancel = followed.subscribe(tellIfNew);
  try {
    tellIfNew(await followed.read());
  } catch (error) {
    cancel();
    throw error;
  }
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel, { once: true });
}
