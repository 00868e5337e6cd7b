/** Whose games the explorer counts. The choice lasts from screen to screen, until a reload. */
import type { ExplorerQuery } from '../api/analysis';
import { session } from '../api/session';
import type { Color } from '../api/types';
import { html, setText } from '../dom';
import { checkbox, field, input, select } from '../fields';
import { isolate } from '../text/isolate';
import { t } from '../text/language';

const chosen = { player: '', color: '' as Color | '', mine: false };

export function chosenFilters(): Pick<ExplorerQuery, 'player' | 'color' | 'mine'> {
  const player = chosen.player.trim() || undefined;
  const mine = (chosen.mine && session !== null) || undefined;
  return { player, mine, color: ((player ?? mine) && chosen.color) || undefined };
}

export function explorerFilters(onChange: () => void): HTMLElement {
  const words = t.analysis.explorer;
  const summary = html('summary');
  const colors = select(
    'explorer-color',
    (['', 'black', 'white'] as const).map(
      (color) => [color, words.colors[color || 'any']] as const,
    ),
    chosen.color,
    (color) => choose({ color }),
  );

  function draw(): void {
    const { player, color, mine } = chosenFilters();
    const parts = [mine && words.mine, player && isolate(player), color && words.colors[color]];
    setText(summary, words.filters(parts.filter(Boolean).join(' · ') || words.everyone));
    // A colour is some player's, so it means nothing until one is named.
    colors.toggleAttribute('disabled', !player && !mine);
  }

  function choose(change: Partial<typeof chosen>): void {
    Object.assign(chosen, change);
    draw();
    onChange();
  }

  const player = input({ id: 'explorer-player', type: 'search', value: chosen.player }, (player) =>
    choose({ player }),
  );
  draw();
  return html(
    'details',
    {},
    summary,
    html('div', { class: 'row' }, field(words.player, player), field(words.color, colors)),
    session
      ? checkbox('explorer-mine', words.mine, chosen.mine, (mine) => choose({ mine }))
      : html('small', {}, words.signInForMine),
  );
}
