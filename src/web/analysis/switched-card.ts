/** A card whose heading switches it on and off. The browser remembers the choice. */
import { html } from '../dom';
import { input } from '../fields';
import { load, save } from '../storage';

/** Each screen remembers its own choice. The cards start on for analysing, and off in a study. */
export interface SwitchSetting {
  readonly name: string;
  readonly isOnAtFirst: boolean;
}

export class SwitchedCard {
  private readonly key: string;
  private readonly control: HTMLInputElement;
  private readonly body = html('div', { class: 'stack' });

  constructor(
    private readonly id: string,
    private readonly title: string,
    { name, isOnAtFirst }: SwitchSetting,
    private readonly onSwitch: () => void,
  ) {
    this.key = `${name} ${id}`;
    const checked = load<boolean>(this.key) ?? isOnAtFirst;
    this.control = input({ id: `${id}-switch`, type: 'checkbox', checked }, () => this.apply());
    this.body.hidden = !checked;
  }

  get isOn(): boolean {
    return this.control.checked;
  }

  around(...content: HTMLElement[]): HTMLElement {
    this.body.append(...content);
    const heading = html('h2', {}, html('label', { class: 'checkbox' }, this.control, this.title));
    return html('section', { class: `card ${this.id}` }, heading, this.body);
  }

  switchOff(): void {
    this.control.checked = false;
    this.apply();
  }

  private apply(): void {
    save(this.key, this.isOn);
    this.body.hidden = !this.isOn;
    this.onSwitch();
  }
}
