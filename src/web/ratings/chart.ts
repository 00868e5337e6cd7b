/** A rating after each game, oldest first, between the round numbers that enclose it. */
import type { RatingHistory } from '../api/types';
import { svg } from '../dom';
import { describeDate } from '../text/describe';
import { t } from '../text/language';

const WIDTH = 360;
const HEIGHT = 130;
const PLOT = { left: 38, right: WIDTH - 6, top: 8, bottom: HEIGHT - 24 };
const ROUND = 50;

export function ratingChart(history: RatingHistory['history']): SVGElement {
  const ratings = history.map(({ rating }) => rating);
  const low = ROUND * Math.floor((Math.min(...ratings) - 1) / ROUND);
  const high = ROUND * Math.ceil((Math.max(...ratings) + 1) / ROUND);
  const last = history.length - 1;
  const x = (index: number): number =>
    PLOT.left + (PLOT.right - PLOT.left) * (last === 0 ? 1 : index / last);
  const y = (rating: number): number =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const label = (text: string, x: number, y: number, anchor = 'end'): SVGElement =>
    svg('text', { x, y, 'text-anchor': anchor }, text);
  return svg(
    'svg',
    { class: 'rating-chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img' },
    svg('title', {}, t.ratings.chart(ratings[0], ratings[last], history.length)),
    ...[low, (low + high) / 2, high].flatMap((level) => [
      svg('path', { d: `M${PLOT.left} ${y(level)}H${PLOT.right}` }),
      label(`${level}`, PLOT.left - 6, y(level) + 4),
    ]),
    svg('polyline', { points: ratings.map((each, index) => `${x(index)},${y(each)}`).join(' ') }),
    svg('circle', { cx: x(last), cy: y(ratings[last]), r: 4 }),
    last > 0 && label(describeDate(history[0].at), PLOT.left, HEIGHT - 4, 'start'),
    label(describeDate(history[last].at), PLOT.right, HEIGHT - 4),
  );
}
