import { Chore } from '../../../src/service/jobs/chore';
import { ManualTime } from '../../support/manual-time';

test('a chore backs off while it fails, and returns to its interval', async () => {
  const time = new ManualTime();
  const [step, warn] = [jest.fn().mockRejectedValue(new Error('disk full')), jest.fn()];
  const chore = new Chore('sweep', 10_000, step, time, { warn });
  await chore.run();
  for (const pause of [20_000, 40_000, 60_000, 60_000]) {
    await time.untilTimers(pause);
    time.advance(pause);
  }
  await time.untilTimers(60_000);
  expect(warn).toHaveBeenCalledTimes(5);
  step.mockResolvedValue(false);
  await chore.run();
  expect(time.delays()).toEqual([10_000]);
  await chore.stop();
  expect(time.delays()).toEqual([]);
});

test('requests during a run share one further run', async () => {
  let finish;
  const step = jest.fn().mockReturnValueOnce(new Promise((resolve) => (finish = resolve)));
  const chore = new Chore('sweep', 1000, step, new ManualTime(), null);
  void chore.run();
  await Promise.resolve();
  const later = [chore.run(), chore.run()];
  finish(false);
  await Promise.all(later);
  expect(step).toHaveBeenCalledTimes(2);
});
