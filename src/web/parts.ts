/** Redraws only what has changed, so that a live update costs nobody a click, a selection or the focus. */
import { keepFocus } from './focus';

export interface Part {
  readonly key: string;
  readonly draw: () => Element;
}

const keys = new WeakMap<Element, string>();

/** `facts` must hold all that the element shows or acts on, and tell it from the other parts. */
export const part = (facts: unknown, draw: () => Element): Part => ({
  key: JSON.stringify(facts),
  draw,
});

export function showParts(
  parent: Element,
  parts: readonly (Part | false | null | undefined)[],
): void {
  const wanted = parts.filter((each): each is Part => Boolean(each));
  const wantedKeys = new Set<string | undefined>(wanted.map(({ key }) => key));
  const shown = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const restoreFocus = keepFocus(parent);
  for (const [key, child] of shown) if (!wantedKeys.has(key)) child.remove();
  let next = parent.firstElementChild;
  for (const { key, draw } of wanted) {
    const element = shown.get(key) ?? draw();
    keys.set(element, key);
    if (element === next) next = element.nextElementSibling;
    else parent.insertBefore(element, next);
  }
  restoreFocus();
}
