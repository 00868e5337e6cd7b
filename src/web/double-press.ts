/**
 * Makes one press of a button or link count once. The first click of a double click often changes
 * the screen, so the second would land on whatever has taken the button's place, even the board.
 */

const PRESSABLE = 'button, a[href], .notice';
/** These buttons are meant to be pressed many times in a row. */
const REPEATABLE = '.stepper';

/** Browsers count a mouse's clicks, but not all of them count taps. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

const isWithin = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function ignoreSecondClicks(): void {
  /** The last click that was let through, if it pressed a button or a link. */
  let press: MouseEvent | null = null;
  let isFinger = false;
  let isSoonAndNear = false;

  const isSecond = ({ detail }: MouseEvent): boolean =>
    press !== null && (isFinger ? isSoonAndNear : detail > 1);

  function onPointerDown(event: PointerEvent): void {
    isFinger = event.pointerType !== 'mouse';
    isSoonAndNear =
      press !== null &&
      event.timeStamp - press.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DOUBLE_TAP_PX;
    // The review's chart acts as soon as a pointer is down, before the clicks are counted.
    if (isSoonAndNear) event.stopImmediatePropagation();
  }

  function onClick(event: MouseEvent): void {
    // A click that comes from the keyboard or from a script has a count of zero.
    if (event.detail === 0) return;
    if (isSecond(event)) return swallow(event);
    press = isWithin(event, PRESSABLE) && !isWithin(event, REPEATABLE) ? event : null;
  }

  addEventListener('pointerdown', onPointerDown, true);
  // Left alone, this would move the focus, select a word or open a menu.
  addEventListener('mousedown', (event) => isSecond(event) && swallow(event), true);
  addEventListener('click', onClick, true);
}

function ignoreHeldKey(event: KeyboardEvent): void {
  if (!event.repeat || isWithin(event, REPEATABLE)) return;
  // Elsewhere, a held Space types or scrolls.
  const isPressing = event.key === ' ' && isWithin(event, `${PRESSABLE}, .board`);
  if (event.key === 'Enter' || isPressing) swallow(event);
}

export function ignoreDoublePresses(): void {
  ignoreSecondClicks();
  addEventListener('keydown', ignoreHeldKey, true);
}
