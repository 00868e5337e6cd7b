import { Pool } from '../../src/players/pool';
import work from '../../src/players/worker';
import { defer } from './cleanup';
import { eventually } from './eventually';

/**
 * Runs the present test's searches in this thread, which is cheaper than starting one. While
 * `isHeld`, the computer seems to think: `next` gives its jobs, to finish or to crash.
 */
export function inlineSearches({ isHeld = false } = {}) {
  const held = [];
  const run = (envelope) => structuredClone(work(envelope));
  jest.spyOn(Pool.prototype, 'threads').mockReturnValue({
    async run(envelope) {
      if (!searches.isHeld || envelope.name === 'warmUp') return run(envelope);
      return new Promise((resolve, reject) => {
        const crash = () => reject(new Error('The thread died.'));
        defer(crash);
        held.push({
          input: envelope.input,
          isCancelled: () => envelope.cancelled[0] === 1,
          finish: () => resolve(run(envelope)),
          crash,
        });
      });
    },
  });
  const searches = {
    isHeld,
    next: () => eventually(() => expect(held).not.toEqual([])).then(() => held.shift()),
  };
  return searches;
}
