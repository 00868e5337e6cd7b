/** The controls that making, importing and changing a study have in common. */
import type { Study } from '../api/studies';
import { field, select } from '../fields';
import { t } from '../text/language';

export type Visibility = Study['visibility'];

/** While nothing is chosen, it also offers to leave the choice to the server. */
export function visibilityField(
  id: string,
  chosen: Visibility | undefined,
  onChange: (visibility?: Visibility) => void,
): HTMLElement {
  const values = ['', 'public', 'unlisted'] as const;
  const options = values
    .filter((value) => value || !chosen)
    .map((value) => [value, t.archive.visibilities[value || 'usual']] as const);
  const menu = select(id, options, chosen ?? '', (value) => onChange(value || undefined));
  return field(t.studies.visibility, menu);
}
