import { connect } from '../../src/store/database/connect';
import { singleWrite, WriteQueue } from '../../src/store/database/write-queue';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl } from '../support/database';
import { eventually } from '../support/eventually';

test('another server hears of each topic that a write changed, whatever its kind', async () => {
  const url = await freshDatabaseUrl();
  const [writing, hearing] = [await connect(url, false), await connect(url, false)];
  defer(() => Promise.all([writing.close(), hearing.close()]));
  // Other test files share the channel.
  const heard = [];
  const changed = (topic) => topic.includes('topic-test') && heard.push(topic);
  await new Promise((resumed) => hearing.notices.listen({ changed, lost() {}, resumed }));

  const queue = new WriteQueue(writing);
  const topics = [
    'game:topic-test',
    ...Array.from({ length: 250 }, (_, n) => `other:topic-test-${n}`),
  ];
  await queue.submit(singleWrite(async () => 0, 'game:topic-test-unchanged'));
  await Promise.all(topics.map((topic) => queue.submit(singleWrite(async () => 1, topic))));
  await eventually(() => expect(heard).toEqual(topics));
});
