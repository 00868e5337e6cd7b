/** The menus for a board's rules and size, which offer only the sizes that the rules allow. */
import type { BoardSettings } from '../api/analysis';
import type { Catalogue } from '../api/types';
import { fill, html } from '../dom';
import { field, select } from '../fields';
import { load, save } from '../storage';
import { t, wordFor } from '../text/language';

const KEY = 'board settings';

/** What the visitor chose last. */
export const usualSettings = (): BoardSettings => load(KEY) ?? { rules: 'freestyle', size: 15 };

export const describeBoard = ({ rules, size }: BoardSettings): string =>
  `${wordFor(t.rules, rules)} · ${size}×${size}`;

export function boardFields(
  catalogue: Catalogue,
  initial: BoardSettings,
  onChange: (settings: BoardSettings) => void,
): HTMLElement {
  const row = html('div', { class: 'row' });
  const sizesFor = (name: string): number[] => {
    const { minSize, maxSize } =
      catalogue.rules.find((rules) => rules.name === name) ?? catalogue.rules[0];
    return Array.from({ length: maxSize - minSize + 1 }, (_, index) => minSize + index);
  };

  function choose({ rules, size }: BoardSettings): void {
    const sizes = sizesFor(rules);
    const settings = { rules, size: Math.max(sizes[0], Math.min(size, ...sizes.slice(-1))) };
    save(KEY, settings);
    draw(settings);
    onChange(settings);
  }

  function draw({ rules, size }: BoardSettings): void {
    const ruleMenu = select(
      'board-rules',
      catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const),
      rules,
      (rules) => choose({ rules, size }),
    );
    const sizeMenu = select(
      'board-size',
      sizesFor(rules).map((size) => [`${size}`, `${size}×${size}`] as const),
      `${size}`,
      (size) => choose({ rules, size: Number(size) }),
    );
    fill(row, field(t.home.rules, ruleMenu), field(t.home.size, sizeMenu));
  }

  draw(initial);
  return row;
}
