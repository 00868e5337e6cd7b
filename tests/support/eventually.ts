import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 30_000;
/** After these, spinning would take the processor from whatever is awaited. */
const EAGER_TRIES = 20;

/** Repeats `check` until it stops throwing. Only a failing test ever waits out the patience. */
export async function eventually(check) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (let tries = 1; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
    }
    await (tries < EAGER_TRIES ? nextTurn() : sleep(5));
  }
}
