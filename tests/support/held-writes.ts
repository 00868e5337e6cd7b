import { WriteQueue } from '../../src/store/database/write-queue';
import { defer } from './cleanup';
import { eventually } from './eventually';

/**
 * Makes the database busy: writes wait, uncommitted, until `release`. `untilHeld` counts the writes
 * of games. It leaves out transactions of their own, which a chore may begin at any moment.
 */
export function holdWrites() {
  const { submit } = WriteQueue.prototype;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const heldGameWrites = jest.fn();
  jest.spyOn(WriteQueue.prototype, 'submit').mockImplementation(async function (write) {
    if (!write.isAlone) heldGameWrites();
    await released;
    return submit.call(this, write);
  });
  defer(release);
  return { release, untilHeld: (count = 1) => untilCalled(heldGameWrites, count) };
}

export const untilCalled = (spy, count = 1) =>
  eventually(() => expect(spy).toHaveBeenCalledTimes(count));
