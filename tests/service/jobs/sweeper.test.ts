import { SWEEP_INTERVAL_MS } from '../../../src/service/jobs/sweeper';
import { WakeupStore } from '../../../src/store/jobs/wakeup-store';
import { eventually } from '../../support/eventually';
import { startTestServer } from '../../support/server';

afterEach(() => jest.restoreAllMocks());

test('a game that is deleted just after the sweeper found it is no cause for a warning', async () => {
  const dueBy = jest.spyOn(WakeupStore.prototype, 'dueBy').mockResolvedValue(['a'.repeat(16)]);
  const server = await startTestServer();
  // The second sweep starts only when the first is over.
  await eventually(() => {
    server.time.advance(SWEEP_INTERVAL_MS);
    expect(dueBy.mock.calls.length).toBeGreaterThan(1);
  });
  expect(server.logLines.join()).not.toContain('could not resume');
});
