/**
 * Finds room for a notice. It floats, so that it shifts nothing, and no fixed place is free at
 * every width, so it goes to the height where it hides the least.
 */

/** What it costs to hide one pixel's height of each thing. */
const COSTS: readonly (readonly [selector: string, cost: number])[] = [
  ['.board, main :is(button, .button)', 10_000],
  ['main :is(input, select), .clock', 10],
  ['main :is(a, h1, p), header :is(a, button), .player', 2],
  ['main :is(h2, label, legend, small)', 1],
];
const OFF_SCREEN_COST = 100;
const STEP_PX = 2;
const MARGIN_PX = 12;

function obstaclesIn({ left, right }: DOMRect): { box: DOMRect; cost: number }[] {
  return COSTS.flatMap(([selector, cost]) =>
    [...document.querySelectorAll(selector)]
      .map((element) => ({ box: element.getBoundingClientRect(), cost }))
      .filter(({ box }) => box.left < right && box.right > left)
      .filter(({ box }) => box.bottom > -innerHeight && box.top < 2 * innerHeight),
  );
}

/** Beside a board, only the panel's column can have room. */
function alignWithPanel(area: HTMLElement): void {
  const column = document.querySelector('.panel')?.getBoundingClientRect();
  area.style.left = column ? `${column.left + scrollX}px` : '';
  area.style.width = column ? `${column.width}px` : '';
}

function place(area: HTMLElement): void {
  alignWithPanel(area);
  const notice = area.firstElementChild?.getBoundingClientRect();
  if (!notice) return;
  const { height } = notice;
  const obstacles = obstaclesIn(notice);
  function costAt(top: number): number {
    const overlap = (from: number, to: number): number =>
      Math.max(0, Math.min(to, top + height) - Math.max(from, top));
    return obstacles.reduce(
      (sum, { box, cost }) => sum + cost * overlap(box.top, box.bottom),
      OFF_SCREEN_COST * (height - overlap(0, innerHeight)),
    );
  }

  // It stays where it is unless another place is clearly better.
  let best = { top: notice.top, cost: costAt(notice.top) };
  for (let top = innerHeight; top >= Math.max(-height, -scrollY); top -= STEP_PX) {
    const cost = costAt(top);
    if (cost < best.cost - 1) best = { top, cost };
  }
  area.style.top = `${best.top + scrollY}px`;
}

/** Places a new notice, and moves it out of the way whenever the screen changes beneath it. */
export function keepOutOfTheWay(area: HTMLElement, signal: AbortSignal): void {
  const observer = new MutationObserver(() => place(area));
  observer.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener('abort', () => observer.disconnect());
  addEventListener('resize', () => place(area), { signal });
  alignWithPanel(area);
  area.style.top = `${scrollY + innerHeight - area.offsetHeight - MARGIN_PX}px`;
  place(area);
}
