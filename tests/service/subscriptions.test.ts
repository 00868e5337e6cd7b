import { Subscriptions } from '../../src/service/subscriptions';

test('a message reaches the subscribers of its topic alone, until they cancel', () => {
  const subscriptions = new Subscriptions();
  const heard = [];
  const subscribe = (topic) =>
    subscriptions.subscribe(
      topic,
      (message) => heard.push([topic, message]),
      () => {},
    );
  const cancel = subscribe('game:a');
  subscribe('game:b');
  subscribe('other:a');
  subscriptions.publish('game:a', 1);
  cancel();
  subscriptions.publish('game:a', 2);
  subscriptions.publish('other:a', 3);
  expect(heard).toEqual([
    ['game:a', 1],
    ['other:a', 3],
  ]);
});

test('a topic is reloaded once for all its subscribers, and not at all without one', () => {
  const subscriptions = new Subscriptions();
  const reloads = [];
  for (const topic of ['game:a', 'game:a', 'game:b'])
    subscriptions.subscribe(
      topic,
      () => {},
      () => reloads.push(topic),
    );
  subscriptions.reload('game:a');
  subscriptions.reload('game:c');
  subscriptions.reloadAll();
  expect(reloads).toEqual(['game:a', 'game:a', 'game:b']);
});
