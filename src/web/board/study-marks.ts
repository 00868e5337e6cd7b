/** A study's labels and next moves, as shapes on the board. */
import { svg } from '../dom';
import { at } from './drawing';
import { cellOf, isOnBoard, type Scene } from './scene';

/** By the number of characters. A longer label is cut short, and stands whole beside the board. */
const FONT_SIZES = [0.54, 0.36, 0.3];

function drawLabel(text: string): SVGElement[] {
  const characters = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
  const shown =
    characters.length > FONT_SIZES.length ? [...characters.slice(0, 2), '…'] : characters;
  const fontSize = FONT_SIZES[shown.length - 1];
  return [
    svg('title', {}, text),
    svg('circle', { r: 0.36 }),
    svg('text', { dy: '0.36em', 'font-size': fontSize }, shown.join('')),
  ];
}

export function drawStudyMarks(scene: Scene, size: number): SVGElement[] {
  const { stones, labels = [], nextMoves = [] } = scene;
  const place = (point: string): Record<string, string> => ({
    'data-point': point,
    transform: at(cellOf(point, size)),
  });
  const dots = nextMoves
    .filter((point) => isOnBoard({ point }))
    .map((point) =>
      svg('circle', {
        class: 'next-move',
        r: point === nextMoves[0] ? 0.24 : 0.14,
        ...place(point),
      }),
    );
  const texts = labels.map(({ point, text }) => {
    const under = stones.find((stone) => stone.point === point)?.color ?? 'board';
    const look = `label on-${under}${nextMoves.includes(point) ? ' next' : ''}`;
    return svg('g', { class: look, ...place(point) }, ...drawLabel(text));
  });
  return [...dots, ...texts];
}
