/** Black's chance to win over a game, with the mistakes marked. A click goes to that move. */
import type { ReviewedMove } from '../api/types';
import { svg } from '../dom';
import { t } from '../text/language';
import { isMistake } from './findings';

const WIDTH = 360;
const HEIGHT = 96;
const MARGIN = 6;

export class Chart {
  readonly element: SVGSVGElement;
  private readonly needle = svg('path', { class: 'needle' });
  private readonly stride: number;

  constructor(moves: readonly ReviewedMove[], onPick: (number: number) => void) {
    this.stride = (WIDTH - 2 * MARGIN) / Math.max(1, moves.length);
    const y = (chance: number): number => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
    const curve = moves.map((move) => `L${this.x(move.number)} ${y(move.winProbability)}`).join('');
    const [first, last] = [moves.at(0), moves.at(-1)].map((move) => y(move?.winProbability ?? 0.5));
    const dots = moves
      .filter(isMistake)
      .map(({ number, winProbability, judgement }) =>
        svg('circle', { class: judgement, cx: this.x(number), cy: y(winProbability), r: 4 }),
      );
    this.element = svg(
      'svg',
      { class: 'chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img' },
      svg('title', {}, t.review.chart),
      svg('path', {
        class: 'share',
        d: `M0 ${HEIGHT}V${first}${curve}L${WIDTH} ${last}V${HEIGHT}z`,
      }),
      svg('path', { class: 'even', d: `M0 ${y(0.5)}H${WIDTH}` }),
      this.needle,
      ...dots,
    );

    const pick = (event: PointerEvent): void => {
      if (event.buttons !== 1) return;
      const { left, width } = this.element.getBoundingClientRect();
      onPick(Math.round((((event.clientX - left) / width) * WIDTH - MARGIN) / this.stride));
    };
    this.element.addEventListener('pointerdown', pick);
    this.element.addEventListener('pointermove', pick);
  }

  pointAt(number: number): void {
    this.needle.setAttribute('d', `M${this.x(number)} 0V${HEIGHT}`);
  }

  private x(number: number): number {
    return MARGIN + number * this.stride;
  }
}
