/** A review's chart: Black's share of the height is its chance to win. */
import { type Color, COLORS } from '../rules/color';
import { escapeXml, printable } from './escape';
import { CARD_INK, drawCard, drawTitle, makeDocument, shownName } from './svg-card';
import { drawLabel, fitLabel } from './svg-label';
import { element } from './xml';

export interface ChartedMove {
  readonly number: number;
  readonly point: string;
  readonly winProbability: number;
  readonly best: string;
  readonly judgement: string;
}

export interface Chart {
  readonly moves: readonly ChartedMove[];
  readonly accuracy: Readonly<Record<Color, number>>;
  readonly turningPoint: number | null;
  readonly names: Readonly<Record<Color, string | null>>;
  readonly caption: string;
}

const WIDTH = 760;
const PLOT = { left: 72, width: 664, height: 240 };
const MARGIN = 20;
const FILLS: Record<Color, string> = { black: '#34312e', white: '#fff' };
const MARKS = new Map([
  ['inaccuracy', { fill: '#3d9be0', r: 4 }],
  ['mistake', { fill: '#f0a020', r: 5.5 }],
  ['blunder', { fill: '#e03c31', r: 7 }],
]);

const label = (text: string, x: number, y: number, anchor = 'middle'): string =>
  element('text', { x, y, 'text-anchor': anchor }, escapeXml(text));

export function makeChart(chart: Chart): string {
  const half = WIDTH / 2 - MARGIN;
  const players = COLORS.map((color) =>
    fitLabel(`${shownName(chart, color)}: ${chart.accuracy[color]}% accurate`, half - 40, 16),
  );
  const top = MARGIN + Math.max(...players.map(({ height }) => height)) + 26;
  const height = Math.ceil(top + PLOT.height + 66);
  const heads = COLORS.flatMap((color, index) => [
    element('circle', {
      cx: MARGIN + 10 + index * half,
      cy: MARGIN + 11,
      r: 9,
      fill: FILLS[color],
      stroke: CARD_INK,
    }),
    element(
      'g',
      { 'font-weight': 600 },
      drawLabel(players[index], { x: MARGIN + 28 + index * half, y: MARGIN }, 'start'),
    ),
  ]);
  const content = [
    drawTitle(`Black's chance to win, move by move. ${chart.caption}`),
    drawCard(WIDTH, height),
    ...heads,
    element('g', { transform: `translate(${PLOT.left} ${Math.round(top)})` }, ...drawPlot(chart)),
    element('g', { transform: `translate(0 ${height - MARGIN})` }, ...drawLegend(chart.caption)),
  ];
  return makeDocument({ width: WIDTH, height }, content, { 'font-size': 12, fill: CARD_INK });
}

function drawPlot({ moves, turningPoint }: Chart): string[] {
  const { width, height } = PLOT;
  const x = (number: number): number => (width * number) / Math.max(1, moves.length);
  const y = (chance: number): number => height * (1 - chance);
  const curve = [{ number: 0, winProbability: moves[0]?.winProbability ?? 0.5 }, ...moves].map(
    ({ number, winProbability }) => `${x(number).toFixed(1)},${y(winProbability).toFixed(1)}`,
  );
  const tickStep = [1, 2, 5, 10, 20, 50, 100].find((step) => moves.length / step <= 14) ?? 200;
  const guide = { stroke: '#9a8f7c', 'stroke-opacity': 0.6 };
  const turning = (number: number): string[] => [
    element('line', {
      x1: x(number),
      x2: x(number),
      y1: -4,
      y2: height,
      stroke: '#e03c31',
      'stroke-dasharray': '4 3',
    }),
    label(
      describeTurningPoint(moves[number - 1]),
      Math.min(Math.max(x(number), 110), width - 110),
      -11,
    ),
  ];
  return [
    element('rect', { width, height, fill: FILLS.white, ...guide }),
    element('polygon', {
      points: `0,${height} ${curve.join(' ')} ${x(moves.length)},${height}`,
      fill: FILLS.black,
    }),
    ...[0.25, 0.5, 0.75].map((chance) =>
      element('line', {
        x2: width,
        y1: y(chance),
        y2: y(chance),
        ...guide,
        'stroke-dasharray': chance === 0.5 ? undefined : '2 4',
      }),
    ),
    ...[0, 0.5, 1].map((chance) => label(`${100 * chance}%`, -10, y(chance) + 4, 'end')),
    element('g', { transform: 'rotate(-90)' }, label("Black's chance to win", -height / 2, -48)),
    ...moves
      .filter(({ number }) => number % tickStep === 0)
      .map(({ number }) => label(String(number), x(number), height + 21)),
    ...(turningPoint === null ? [] : turning(turningPoint)),
    ...moves.flatMap(({ number, point, winProbability, best, judgement }) => {
      const mark = MARKS.get(judgement);
      const title = element(
        'title',
        {},
        escapeXml(`${number}. ${point}: ${judgement}; ${best} was best`),
      );
      return mark
        ? element(
            'circle',
            { cx: x(number), cy: y(winProbability), ...mark, stroke: '#fff', 'stroke-width': 1.5 },
            title,
          )
        : [];
    }),
  ];
}

const describeTurningPoint = ({ number, point, best }: ChartedMove): string =>
  `turning point: ${number}. ${point}${best === point ? '' : `, where ${best} was best`}`;

function drawLegend(caption: string): string[] {
  const keys = [...MARKS].flatMap(([judgement, mark], index) => [
    element('circle', { cx: PLOT.left + 6 + 96 * index, cy: -4, ...mark }),
    label(judgement, PLOT.left + 18 + 96 * index, 0, 'start'),
  ]);
  return [...keys, label(printable(caption), PLOT.left + PLOT.width, 0, 'end')];
}
