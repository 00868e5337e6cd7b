import { setImmediate as nextTurn } from 'node:timers/promises';
import { overloaded, Refusal } from '../../../src/errors/refusal';
import { FloodBrake, PROMPT_REFUSALS_PER_SECOND } from '../../../src/http/accounts/flood-brake';

test('only the refusals of a flood are held back', async () => {
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  const brake = new FloodBrake();
  const isHeld = (error) =>
    Promise.race([brake.run(Promise.reject(error)).catch(() => false), nextTurn(true)]);
  const busy = overloaded('passwords are waiting', 1);
  for (let n = 0; n < PROMPT_REFUSALS_PER_SECOND; n++) expect(await isHeld(busy)).toBe(false);
  expect(await isHeld(new Refusal('invalid_credentials', ''))).toBe(false);
  expect(await isHeld(busy)).toBe(true);
  await expect(brake.run(Promise.reject(busy))).rejects.toBe(busy);
  now.mockReturnValue(1000);
  expect(await isHeld(busy)).toBe(false);
});
