import { childrenOf, newStudy, studyOn } from '../support/studies';
import { startServers } from './cluster';

test('changes to a study through several servers are made one at a time', async () => {
  const servers = await startServers(3);
  const study = await newStudy(servers[0]);
  const through = (n) => studyOn(servers[n % 3], study);
  const numbers = Array.from({ length: 15 }, (_, n) => n + 1);

  const made = await Promise.all(numbers.map((n) => through(n).put(`h8 h9 a${n} b${n}`)));
  expect(made.map(({ body }) => body.version).sort((a, b) => a - b)).toEqual(numbers);
  expect(childrenOf(await study.node())).toBe('h8:32');

  const headers = { ...study.as, 'If-Match': '"15"' };
  const cuts = await Promise.all(numbers.map((n) => through(n).cut(`h8 h9 a${n}`, headers)));
  expect(cuts.map(({ status }) => status).sort()).toEqual([204, ...Array(14).fill(412)]);
  expect(await study.read()).toMatchObject({ version: 16, nodeCount: 30 });
});
