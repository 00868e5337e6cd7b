/** Labelled form controls. Each reports its new value, and has an id by which it keeps the focus. */
import { type Child, html } from './dom';

export type Option<Value extends string> = readonly [value: Value, label: string];

/** For a name or a title. The pattern keeps out one of spaces alone. */
export const NAME_FIELD = { required: true, pattern: '.*\\S.*', dir: 'auto', autocomplete: 'off' };

export const field = (label: Child, control: HTMLElement, note?: Child): HTMLElement =>
  html(
    'div',
    { class: 'field' },
    html('label', { for: control.id }, label),
    control,
    note && html('small', {}, note),
  );

export const row = (...fields: Child[]): HTMLElement => html('div', { class: 'row' }, ...fields);

export function input(
  attributes: { readonly id: string } & Readonly<Record<string, string | number | boolean>>,
  onInput: (value: string) => void = () => {},
): HTMLInputElement {
  const control = html('input', attributes);
  control.addEventListener('input', () => onInput(control.value));
  return control;
}

export function select<Value extends string>(
  id: string,
  options: readonly Option<Value>[],
  chosen: Value,
  onChange: (value: Value) => void,
): HTMLElement {
  const control = html(
    'select',
    { id },
    ...options.map(([value, label]) =>
      html('option', { value, selected: value === chosen }, label),
    ),
  );
  control.addEventListener('change', () => onChange(control.value as Value));
  return control;
}

export function segments<Value extends string>(
  name: string,
  legend: string,
  labels: Readonly<Record<Value, string>>,
  chosen: Value,
  onChange: (value: Value) => void,
): HTMLElement {
  const radios = (Object.keys(labels) as Value[]).map((value) => {
    const attributes = { id: `${name}-${value}`, type: 'radio', name, checked: value === chosen };
    return html(
      'label',
      {},
      input(attributes, () => onChange(value)),
      labels[value],
    );
  });
  return html(
    'fieldset',
    { class: 'field' },
    html('legend', {}, legend),
    html('div', { class: 'segments' }, ...radios),
  );
}

export function checkbox(
  id: string,
  label: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
): HTMLElement {
  const control = input({ id, type: 'checkbox', checked }, () => onChange(control.checked));
  return html('label', { class: 'checkbox' }, control, label);
}

/** Runs one submission at a time, so a double click cannot make two games. */
export function form(onSubmit: () => Promise<void>, ...children: Child[]): HTMLFormElement {
  const element = html('form', {}, ...children);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    if (element.hasAttribute('aria-busy')) return;
    element.setAttribute('aria-busy', 'true');
    void onSubmit().finally(() => element.removeAttribute('aria-busy'));
  });
  return element;
}
