/** Writes an animation as a GIF. It runs in a worker thread. */
import { GifWriter } from 'omggif';
import { type Animation, DRAWINGS, type Patch } from '../../render/animation';
import type { Box } from '../../render/svg';
import type { Sheet } from './raster';

export interface GifJob {
  /** The animation's drawings, in the order of `DRAWINGS`. */
  readonly sheet: Sheet;
  readonly frames: Animation['frames'];
  readonly delayMs: number;
}

const PALETTE_SIZE = 256;
const TRANSPARENT = PALETTE_SIZE - 1;
const LEAST_REST_MS = 4000;
const KEEP_FRAME = 1;
const LOOP_FOR_EVER = 0;
/** A frame cannot be empty, so one that changes nothing is a single transparent pixel. */
const ONE_PIXEL: Box = { left: 0, top: 0, right: 1, bottom: 1 };

export default function makeGif({ sheet, frames, delayMs }: GifJob): Uint8Array {
  const { width, height } = sheet;
  const { palette, pixels } = indexColours(sheet.rgb);
  const shown = new Uint8Array(width * height).fill(TRANSPARENT);
  const boxOf = ({ box }: Patch): Box => box ?? { left: 0, top: 0, right: width, bottom: height };

  /** Lays the patches over `shown`. Only the pixels that change are in the frame, which keeps the file small. */
  const lay = (patches: readonly Patch[], frame: Box): Uint8Array => {
    const frameWidth = frame.right - frame.left;
    const changes = new Uint8Array(frameWidth * (frame.bottom - frame.top)).fill(TRANSPARENT);
    for (const patch of patches) {
      const drawing = pixels.subarray(DRAWINGS.indexOf(patch.from) * shown.length);
      const { left, top, right, bottom } = boxOf(patch);
      for (let y = top; y < bottom; y++) {
        for (let x = left, at = y * width + left; x < right; x++, at++) {
          if (shown[at] === drawing[at]) continue;
          shown[at] = changes[(y - frame.top) * frameWidth + x - frame.left] = drawing[at];
        }
      }
    }
    return changes;
  };

  const bytes: number[] = [];
  const gif = new GifWriter(bytes, width, height, { palette, loop: LOOP_FOR_EVER });
  for (const patches of frames) {
    const box = patches.length > 0 ? around(patches.map(boxOf)) : ONE_PIXEL;
    const ms = patches === frames.at(-1) ? Math.max(LEAST_REST_MS, 2 * delayMs) : delayMs;
    // The library's types ask for an array, and it only reads by index.
    const changes = lay(patches, box) as unknown as number[];
    gif.addFrame(box.left, box.top, box.right - box.left, box.bottom - box.top, changes, {
      delay: Math.round(ms / 10),
      disposal: KEEP_FRAME,
      transparent: TRANSPARENT,
    });
  }
  gif.end();
  return Uint8Array.from(bytes);
}

const around = (boxes: readonly Box[]): Box => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

function indexColours(rgb: Uint8Array): { palette: number[]; pixels: Uint8Array } {
  const indexes = new Map<number, number>();
  const pixels = new Uint8Array(rgb.length / 3);
  for (let at = 0; at < pixels.length; at++) {
    const colour = (rgb[3 * at] << 16) | (rgb[3 * at + 1] << 8) | rgb[3 * at + 2];
    if (!indexes.has(colour)) indexes.set(colour, indexes.size);
    pixels[at] = indexes.get(colour)!;
  }
  const unused = Array<number>(PALETTE_SIZE - indexes.size).fill(0);
  return { palette: [...indexes.keys(), ...unused], pixels };
}
