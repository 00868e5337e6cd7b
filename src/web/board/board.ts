/** A board that shows a scene and reports picked points. Whether one is legal is for the server. */
import { fill, html, setText, svg } from '../dom';
import { t, wordFor } from '../text/language';
import { listenForAim } from './aiming';
import { drawForbidden, drawGrid, drawRing, drawStone, drawZone } from './drawing';
import { type Cell, cellOf, isOnBoard, pointOf, type Scene, type Stone } from './scene';
import { drawStudyMarks } from './study-marks';

export class Board {
  readonly element: HTMLElement;
  private readonly picture: SVGSVGElement;
  private readonly zoneLayer = svg('g');
  private readonly stoneLayer = svg('g');
  private readonly markLayer = svg('g');
  private readonly aimLayer = svg('g');
  private readonly spoken = html('p', { class: 'unseen', 'aria-live': 'polite' });
  private drawn = new Map<string, SVGElement>();
  private scene: Scene = { stones: [] };
  private aimed: Cell | null = null;

  /** Without `onPick` it is only a picture. */
  constructor(
    private readonly size: number,
    onPick?: (point: string) => void,
  ) {
    const role = onPick
      ? { role: 'application', tabindex: 0, 'aria-label': t.board.label }
      : { role: 'img', 'aria-label': t.board.picture };
    this.picture = svg(
      'svg',
      { viewBox: `0 0 ${size + 1} ${size + 1}`, ...role },
      drawGrid(size),
      this.zoneLayer,
      this.stoneLayer,
      this.markLayer,
      this.aimLayer,
    );
    this.element = html('div', { class: 'board' }, this.picture, this.spoken);
    if (!onPick) return;
    listenForAim(this.picture, size, {
      onAim: (cell) => {
        this.aimed = cell;
        this.drawAim();
        if (cell) setText(this.spoken, this.describe(pointOf(cell, size)));
      },
      onPick: (cell) => this.scene.colorToPlace && onPick(pointOf(cell, size)),
    });
  }

  show(scene: Scene): void {
    const { size } = this;
    const { ghosts = [], winningLine = [], forbidden = [], lastMove, advice, zone } = scene;
    const isNewMove = lastMove !== this.scene.lastMove;
    this.scene = scene;
    this.element.classList.toggle('ready', scene.colorToPlace !== undefined);
    this.drawStones(scene.stones.filter(isOnBoard));
    fill(this.zoneLayer, zone && drawZone(zone, size));
    const ring = (kind: 'last' | 'advice' | 'winning', point?: string): SVGElement | null =>
      point && isOnBoard({ point }) ? drawRing(kind, cellOf(point, size)) : null;
    fill(
      this.markLayer,
      ...forbidden.map(drawForbidden),
      ...ghosts.map((ghost) => drawStone(ghost, size, 'ghost')),
      ...winningLine.map((point) => ring('winning', point)),
      ring('last', lastMove),
      ring('advice', advice),
      ...drawStudyMarks(scene, size),
    );
    this.drawAim();
    if (isNewMove && lastMove) setText(this.spoken, this.describe(lastMove));
  }

  /** Stones that stay keep their elements, so that only new ones are animated. */
  private drawStones(stones: readonly Stone[]): void {
    const before = this.drawn;
    this.drawn = new Map();
    for (const stone of stones) {
      const key = `${stone.point} ${stone.color} ${stone.label}`;
      this.drawn.set(
        key,
        before.get(key) ?? this.stoneLayer.appendChild(drawStone(stone, this.size)),
      );
    }
    for (const [key, element] of before) if (!this.drawn.has(key)) element.remove();
  }

  private drawAim(): void {
    const { aimed, size, scene } = this;
    if (!aimed) return fill(this.aimLayer);
    const point = pointOf(aimed, size);
    const isFree = ![...scene.stones, ...(scene.ghosts ?? []), ...(scene.forbidden ?? [])].some(
      (other) => other.point === point,
    );
    fill(
      this.aimLayer,
      scene.colorToPlace && isFree && drawStone({ point, color: scene.colorToPlace }, size, 'aim'),
      drawRing('cursor', aimed),
    );
  }

  private describe(point: string): string {
    const stone = this.scene.stones.find((each) => each.point === point);
    const forbidden = this.scene.forbidden?.find((each) => each.point === point);
    if (stone) return `${point}, ${t.colors[stone.color]}`;
    return `${point}, ${forbidden ? wordFor(t.board.forbidden, forbidden.reason) : t.board.empty}`;
  }
}
