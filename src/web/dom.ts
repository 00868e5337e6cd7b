/** Builds elements. A string only ever becomes a text node, so no name can turn into markup. */
import { keepFocus } from './focus';

export type Child = Node | string | null | undefined | false;
type Attributes = Readonly<Record<string, string | number | boolean | null | undefined>>;

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

const present = (children: readonly Child[]): (Node | string)[] =>
  children.filter((child): child is Node | string => Boolean(child));

function assemble<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => assemble(document.createElement(tag), attributes, children);

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] =>
  assemble(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);

export function button(
  label: Child,
  onClick: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, label);
  element.addEventListener('click', () => void onClick());
  return element;
}

/** Replaces the children, and hands the keyboard's focus on to the control's successor. */
export function fill(parent: Element, ...children: Child[]): void {
  const restoreFocus = keepFocus(parent);
  parent.replaceChildren(...present(children));
  restoreFocus();
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
