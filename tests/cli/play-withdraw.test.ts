import { challenge, newUsers, startStaffedServer } from '../support/accounts';
import { runGomoku } from '../support/process';

/** Mei has challenged Bo, and has chosen that game from her list. */
async function chooseOwnChallenge() {
  const server = await startStaffedServer();
  const [mei, bo] = await newUsers(server, 2);
  const { id } = await challenge(server, mei, bo);
  const running = runGomoku(['play', '--url', server.url], { env: { GOMOKU_TOKEN: mei.token } });
  running.child.stdin.write('3\n1\n');
  await running.printed(/"withdraw"/);
  async function finish(...lines) {
    running.child.stdin.end(`${lines.join('\n')}\n`);
    const { code, stdout, stderr } = await running.ended;
    expect([code, stderr]).toEqual([0, '']);
    return { stdout, game: await server.game(id) };
  }
  return { accept: () => server.post(`/games/${id}/join`, {}, bo.as), finish };
}

test('a waiting game can be put off, and then withdrawn', async () => {
  const { finish } = await chooseOwnChallenge();
  const { stdout, game } = await finish('later', '3', '1', 'what', 'withdraw');
  expect(stdout).toContain('The game is withdrawn.');
  expect(game.result.reason).toBe('aborted');
});

test.each(['wait', 'withdraw'])('after "%s", a game just accepted is played', async (answer) => {
  const { accept, finish } = await chooseOwnChallenge();
  await accept();
  const { stdout, game } = await finish(answer, 'resign');
  expect(stdout.includes('could not be withdrawn')).toBe(answer === 'withdraw');
  expect(game).toMatchObject({ result: { reason: 'resignation', player: 'player2' } });
});
