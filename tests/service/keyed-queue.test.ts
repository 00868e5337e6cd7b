import { KeyedQueue } from '../../src/service/keyed-queue';

test('one key waits its turn, even past a failure, and holds up no other key', async () => {
  const queue = new KeyedQueue();
  const order = [];
  let fail;
  const first = queue.run('a', () => new Promise((_, reject) => (fail = reject)));
  const later = ['a2', 'a3'].map((name) => queue.run('a', async () => order.push(name)));
  await queue.run('b', async () => order.push('b1'));
  expect(order).toEqual(['b1']);

  fail(new Error('refused'));
  await expect(first).rejects.toThrow('refused');
  await Promise.all(later);
  expect(order).toEqual(['b1', 'a2', 'a3']);
});
