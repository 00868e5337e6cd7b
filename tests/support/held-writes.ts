import { WriteQueue } from '../../src/store/database/write-queue';
import { defer } from './cleanup';
import { eventually } from './eventually';

/** Makes the database busy: writes wait, uncommitted, until `release`. */
export function holdWrites() {
  const { submit } = WriteQueue.prototype;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const spy = jest.spyOn(WriteQueue.prototype, 'submit').mockImplementation(async function (write) {
    await released;
    return submit.call(this, write);
  });
  defer(release);
  return { release, untilHeld: (count = 1) => untilCalled(spy, count) };
}

export const untilCalled = (spy, count = 1) =>
  eventually(() => expect(spy).toHaveBeenCalledTimes(count));
