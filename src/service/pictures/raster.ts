/** Turns SVG into pixels. sharp does that on threads of its own. */
import sharp from 'sharp';
import { CARD_FILL } from '../../render/svg-card';

/** Drawings of one width and height, one below the other, with three bytes a pixel. */
export interface Sheet {
  readonly width: number;
  /** Of one drawing. */
  readonly height: number;
  readonly rgb: Uint8Array;
}

// One picture may take one core, and nothing is kept of it afterwards.
sharp.concurrency(1);
sharp.cache(false);

/**
 * A small container has no fonts at all, and would draw the coordinates as empty boxes. Drawing a
 * text with a font file is how sharp adds that font to the machine's own.
 */
const fontAdded = sharp({
  text: { text: 'a', fontfile: require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf') },
}).toBuffer();

export async function makePng(svg: string): Promise<Buffer> {
  await fontAdded;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

/**
 * A shorter drawing is padded at the bottom. The way through a still GIF reduces them all to the same
 * 255 colours, which leaves one for transparency.
 */
export async function makeSheet(svgs: readonly string[]): Promise<Sheet> {
  await fontAdded;
  const join = { across: 1, background: CARD_FILL };
  const inputs = svgs.map((svg) => Buffer.from(svg));
  const reduced = await sharp(inputs, { join })
    .flatten({ background: CARD_FILL })
    .gif({ dither: 0, effort: 1 })
    .toBuffer();
  const { data, info } = await sharp(reduced)
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height / svgs.length, rgb: data };
}
