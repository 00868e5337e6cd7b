import { GifReader } from 'omggif';
import sharp from 'sharp';
import { expectProblem } from '../../support/client';
import { useServer } from '../../support/server';

const server = useServer();

test('a PNG is the SVG with the same parameters', async () => {
  const { id } = await server.create({ moves: ['h8', 'h9', 'i9'] });
  const pixelsOf = async (name) =>
    sharp((await server.get(`/games/${id}/${name}`)).bytes)
      .raw()
      .toBuffer();
  const pngs = [];
  for (const query of ['', '?move=1', '?numbers=true']) {
    pngs.push(await pixelsOf(`board.png${query}`));
    expect(pngs.at(-1).equals(await pixelsOf(`board.svg${query}`))).toBe(true);
  }
  expect(pngs[0].equals(pngs[1]) || pngs[0].equals(pngs[2])).toBe(false);
  expectProblem(await server.get(`/games/${id}/board.png?move=4`), 404, 'not_found');
});

test('a GIF has a frame for each position, as long as asked', async () => {
  const { id } = await server.create({ moves: ['h8', 'pass', 'i9'] });
  const gif = new GifReader(
    (await server.get(`/games/${id}/board.gif?delayMs=304&fbclid=x`)).bytes,
  );
  expect([gif.numFrames(), gif.frameInfo(1).delay]).toEqual([4, 30]);
  for (const delayMs of ['0', '10001', 'fast'])
    expectProblem(
      await server.get(`/games/${id}/board.gif?delayMs=${delayMs}`),
      400,
      'invalid_request',
    );
});

test.each(['png', 'gif'])('a %s is not sent again until the game changes', async (format) => {
  const { id } = await server.create();
  const path = `/games/${id}/board.${format}`;
  const first = await server.get(path);
  expect(first.headers['content-type']).toBe(`image/${format}`);
  const known = { 'If-None-Match': first.headers.etag };
  expect((await server.get(path, known)).status).toBe(304);
  await server.play(id, 'h8');
  const second = await server.get(path, known);
  expect([second.status, second.bytes.equals(first.bytes)]).toEqual([200, false]);
});
