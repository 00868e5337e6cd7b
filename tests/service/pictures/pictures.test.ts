import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import sharp from 'sharp';
import { makeSvg } from '../../../src/render/svg';
import { CARD_FILL } from '../../../src/render/svg-card';
import { MAX_QUEUED_PICTURES, Pictures } from '../../../src/service/pictures/pictures';
import { pictureOf, SCRIPTS } from '../../render/pictures';

const pictures = new Pictures();
afterAll(() => pictures.stop());

const delaysOf = (gif) =>
  Array.from({ length: gif.numFrames() }, (_, index) => 10 * gif.frameInfo(index).delay);

/** How many pixels of the frame are far from those of the picture, drawn whole. */
async function wrongPixels(frame, picture) {
  const svg = makeSvg(picture, { numbers: false, compact: true });
  const drawn = await sharp(Buffer.from(svg)).flatten({ background: CARD_FILL }).raw().toBuffer();
  let wrong = 0;
  for (let at = 0; at < drawn.length / 3; at++)
    if ([0, 1, 2].some((part) => Math.abs(drawn[3 * at + part] - frame[4 * at + part]) > 48))
      wrong++;
  return wrong;
}

test.each([
  [5, 'c3 c4 b3 pass pass a1 e5'],
  [15, 'h8 h9 i9 i8 pass a15 o1'],
  [26, 'm13 m14 n14 n13 a26 z1 pass'],
])('on %i lines, each frame of a GIF is the picture of its position', async (size, moves) => {
  const names = {
    black: 'A name that is long enough to be wrapped onto a second line',
    white: '花月',
  };
  const final = pictureOf({ size, moves, winningStones: 'c3', caption: 'Black wins.', ...names });
  const gif = new GifReader(await pictures.gif(final, 250));
  expect(delaysOf(gif)).toEqual([...Array(7).fill(250), 4000]);
  const frame = new Uint8Array(4 * gif.width * gif.height);
  for (let number = 0; number <= 7; number++) {
    gif.decodeAndBlitFrameRGBA(number, frame);
    const playing = { moves: final.moves.slice(0, number), winningStones: [], caption: '' };
    expect(await wrongPixels(frame, number < 7 ? { ...final, ...playing } : final)).toBe(0);
  }
});

test('a game without moves is one frame, and a slow one still rests longer on its last', async () => {
  expect(delaysOf(new GifReader(await pictures.gif(pictureOf({}), 20)))).toEqual([4000]);
  const slow = await pictures.gif(pictureOf({ moves: 'h8' }), 10_000);
  expect(delaysOf(new GifReader(slow))).toEqual([10_000, 20_000]);
});

test.each([15, 26])(
  '60 moves from corner to corner of %i lines stay under 150 KB',
  async (size) => {
    const moves = Array.from({ length: 60 }, (_, index) => {
      const near = [(index >> 1) % 6, Math.floor(index / 12)];
      const [col, row] = index % 2 ? near.map((line) => size - 1 - line) : near;
      return String.fromCharCode(97 + col) + (row + 1);
    });
    const gif = await pictures.gif(pictureOf({ size, moves: moves.join(' ') }), 500);
    expect(gif.length).toBeLessThan(150_000);
  },
);

test('names in any script, and names that look like markup, are drawn', async () => {
  const names = [...SCRIPTS, '<image href="a.png"/>&', '\u001b\u202e\uffff'];
  const files = await Promise.all(names.map((black) => pictures.png(pictureOf({ black }), false)));
  expect(new Set(files.map((file) => file.toString('base64'))).size).toBe(names.length);
});

test('a machine with no fonts still draws letters, not empty boxes', () => {
  const folder = mkdtempSync(join(tmpdir(), 'gomoku-fonts-'));
  writeFileSync(join(folder, 'fonts.conf'), '<fontconfig/>');
  const script = `
    const draw = (text) => require('./src/service/pictures/raster').makePng(
      '<svg width="40" height="40"><text y="20">' + text + '</text></svg>');
    Promise.all([draw('a'), draw('b')]).then(([a, b]) => console.log(a.equals(b)));`;
  const env = { ...process.env, FONTCONFIG_FILE: join(folder, 'fonts.conf') };
  const areAlike = execFileSync(process.execPath, ['-r', 'tsx/cjs', '-e', script], { env });
  rmSync(folder, { recursive: true });
  expect(areAlike.toString().trim()).toBe('false');
});

test('equal requests share one file, and too many different ones are refused', async () => {
  const busy = new Pictures();
  const ask = (number) => busy.png(pictureOf({ size: 5, caption: `${number}` }), false);
  const queued = Array.from({ length: MAX_QUEUED_PICTURES }, (_, number) => ask(number));
  const repeated = ask(0);
  await expect(ask('one more')).rejects.toMatchObject({ facts: { kind: 'overloaded' } });
  expect(await repeated).toBe(await queued[0]);
  expect(await ask(0)).toBe(await queued[0]);

  const last = expect(queued.at(-1)).rejects.toMatchObject({ facts: { kind: 'stopping' } });
  await Promise.all([Promise.allSettled(queued), busy.stop(), last]);
});
