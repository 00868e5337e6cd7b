/** A list that the server gives a page at a time, with a button for the next. */
import { button, fill, html } from './dom';
import { report } from './notices';
import { t } from './text/language';

export type ReadPage = (
  cursor?: string,
) => Promise<{ rows: HTMLElement[]; nextCursor: string | null }>;

/** Adds the first page's rows to `list`, and gives what belongs below it. */
export async function fillByPages(
  list: HTMLElement,
  read: ReadPage,
  whenEmpty: string,
): Promise<HTMLElement> {
  const foot = html('div', { class: 'buttons' });
  async function load(cursor?: string): Promise<void> {
    const { rows, nextCursor } = await read(cursor);
    list.append(...rows);
    if (!nextCursor)
      return fill(foot, !list.hasChildNodes() && html('p', { class: 'quiet' }, whenEmpty));
    // A second press while the page is on its way would add its rows twice.
    let loading: Promise<unknown> | null = null;
    const more = (): Promise<unknown> =>
      (loading ??= load(nextCursor)
        .catch(report)
        .finally(() => (loading = null)));
    fill(foot, button(t.archive.more, more));
  }
  await load();
  return foot;
}
