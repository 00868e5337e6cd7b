/** Decides whether lines of moves with nothing between them are one wrapped game or several games. */
import type { MoveLine } from './pos-line';

export const GAMES_TO_DETECT_LAYOUT = 8;

/**
 * Splits lines into games by looking for repeated points. One game never repeats a point, however
 * its lines are wrapped, while separate games soon do.
 */
export function split(run: readonly MoveLine[]): (readonly MoveLine[])[] {
  const paragraphs: MoveLine[][] = [];
  for (const [index, line] of run.entries()) {
    if (index === 0 || line.number > run[index - 1].number + 1) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line);
  }
  const byLine = (lines: readonly MoveLine[]): (readonly MoveLine[])[] => {
    const parts = lines.map((line) => [line]);
    return areGames(parts) || areUneven(lines) ? parts : [lines];
  };
  if (areGames(paragraphs) || areUneven(run)) return paragraphs.flatMap(byLine);
  return run.length > 0 ? byLine(run) : [];
}

/**
 * Whether the lines are unspaced lists that no wrapping explains. Wrapping gives every line but the
 * last the same number of moves, or fills it until the next move does not fit.
 */
function areUneven(lines: readonly MoveLine[]): boolean {
  const widths = lines.map(({ unspacedWidth }) => unspacedWidth);
  const widest = Math.max(...widths);
  if (widest < 'h8i9j9'.length || widths.some((width) => width < 'h8i9'.length)) return false;
  const counts = lines.map(({ points }) => points.length);
  const most = Math.max(...counts);
  const full = lines.slice(0, -1);
  const isFilled = (_: MoveLine, index: number): boolean =>
    widths[index] + (lines[index + 1].points[0]?.length ?? 1) > widest;
  return !full.every(({ points }) => points.length === most) && !full.every(isFilled);
}

function areGames(parts: readonly (readonly MoveLine[])[]): boolean {
  const lists = parts.map((part) => part.flatMap(({ points }) => points));
  const all = lists.flat();
  if (parts.length < 2 || all.length < 3 * parts.length) return false;
  if (parts.some(([{ isNumbered }], index) => index > 0 && isNumbered)) return false;
  if (lists.every(([first]) => first === lists[0][0])) return true;
  if (all.length - new Set(all).size < 2) return false;
  // Within a wrapped game, a line shares nothing with the next.
  const overlapsNext = lists.slice(0, -1).map((points, index) => {
    const next = new Set(lists[index + 1]);
    return points.some((point) => next.has(point));
  });
  if (shareOf(overlapsNext) > 0.5) return true;
  const longest = Math.max(...lists.map(({ length }) => length));
  const ofFullLines = overlapsNext.filter((_, index) => lists[index].length >= 0.8 * longest);
  const looksWrapped =
    longest >= 5 && 2 * ofFullLines.length >= overlapsNext.length && shareOf(ofFullLines) < 0.15;
  return parts.length >= GAMES_TO_DETECT_LAYOUT && !looksWrapped;
}

const shareOf = (values: readonly boolean[]): number =>
  values.filter(Boolean).length / values.length;
