import { makeOpenApi } from '../../../tools/openapi';
import { checkResponse, SPEC, SPEC_TEXT } from '../../support/contract';
import { useServer } from '../../support/server';

const server = useServer();

test('openapi.yaml is current; if not, run `npm run openapi`', () => {
  expect(SPEC_TEXT).toBe(makeOpenApi());
});

test('the server gives the same document', async () => {
  expect((await server.get('/openapi.yaml')).text).toBe(SPEC_TEXT);
});

test.each(SPEC.components.schemas.NewGame.examples)('the example %j makes a game', async (body) => {
  expect((await server.post('/games', body)).status).toBe(201);
});

test.each(SPEC.components.schemas.NewMove.examples)('the example %j is a move', async (body) => {
  const { id } = await server.create();
  expect((await server.post(`/games/${id}/moves`, body)).body.version).toBe(1);
});

describe('the check that every reply in these tests passes through', () => {
  const withBody = (change) => (reply) => ({ ...reply, body: change(reply.body) });

  test.each([
    ['an undeclared field', withBody((game) => ({ ...game, extra: 1 })), /extra/],
    [
      'an undeclared field deep down',
      withBody((game) => ({ ...game, moves: [{ ...game.moves[0], extra: 1 }] })),
      /extra/,
    ],
    ['a missing field', withBody(({ board, ...rest }) => rest), /board/],
    ['a wrong type', withBody((game) => ({ ...game, version: '1' })), /version/],
    ['a malformed time', withBody((game) => ({ ...game, createdAt: 'noon' })), /createdAt/],
    ['an undeclared status', (reply) => ({ ...reply, status: 206 }), /status/],
    [
      'an undeclared media type',
      (reply) => ({ ...reply, headers: { ...reply.headers, 'content-type': 'text/csv' } }),
      /media type/,
    ],
  ])('fails on %s', async (_, spoil, complaint) => {
    const path = `/games/${(await server.create({ moves: ['h8'] })).id}`;
    const reply = spoil(await server.get(path));
    expect(() => checkResponse('GET', path, reply)).toThrow(complaint);
  });
});
