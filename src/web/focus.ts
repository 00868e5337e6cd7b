/** Keeps the keyboard's place when the control that has the focus is redrawn or removed. */

const QUIETLY = { preventScroll: true };

/** A container that holds the focus for a control that is disabled or gone, and that control. */
const heldFor = new WeakMap<Element, Element>();

const nameOf = (control: Element): string | null =>
  control.id || control.getAttribute('aria-label') || control.textContent;

const findBoard = (): SVGElement | null => document.querySelector('.board > [tabindex]');

function successorOf(control: Element, scope: Element): HTMLElement | undefined {
  const candidates = [...scope.querySelectorAll<HTMLElement>(control.tagName)];
  return (
    candidates.find((other) => other === control) ??
    candidates.find((other) => nameOf(other) === nameOf(control))
  );
}

/** The container takes the focus rather than a neighbour, which one more Enter would press. */
function hold(container: HTMLElement, control: Element): void {
  heldFor.set(container, control);
  if (container === document.activeElement) return;
  container.tabIndex = -1;
  container.focus(QUIETLY);
  container.onblur = () => {
    // Switching to another window also blurs, but leaves the focus where it is.
    if (container !== document.activeElement) container.removeAttribute('tabindex');
  };
}

/** Call it before `scope` changes, and call its result afterwards. */
export function keepFocus(scope: Element): () => void {
  const focused = document.activeElement;
  const control = focused && scope.contains(focused) && (heldFor.get(focused) ?? focused);
  return () => {
    if (!control || control === scope) return;
    const successor = successorOf(control, scope);
    if (successor && !successor.matches(':disabled')) return successor.focus(QUIETLY);
    const board = findBoard();
    // A board that has only just appeared is not given the focus, or Enter would play on it.
    if (!successor && board && !scope.contains(board)) board.focus(QUIETLY);
    else if (scope instanceof HTMLElement) hold(scope, control);
  };
}

/** Gives the focus back to the control that opened a dialog, its successor, or else the board. */
export function returnFocus(opener: Element | null): void {
  const successor = opener && successorOf(heldFor.get(opener) ?? opener, document.body);
  (successor && !successor.matches(':disabled') ? successor : findBoard())?.focus(QUIETLY);
}
