/** A list that the server gives a page at a time, with a button for the next. */
import { isRefusal } from './api/request';
import type { Problem } from './api/types';
import { button, fill, html } from './dom';
import { report } from './notices';
import { t } from './text/language';

const KEPT_A_PAGE = 10;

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

export async function listCard(
  { title, none }: { readonly title: string; readonly none: string },
  read: ReadPage,
): Promise<HTMLElement> {
  const list = html('ul', { class: 'games' });
  const foot = await fillByPages(list, read, none);
  return html('section', { class: 'card', 'aria-label': title }, html('h2', {}, title), list, foot);
}

/** For ids that only this browser has a list of. One that the server no longer has is forgotten. */
export function readKept(
  ids: readonly string[],
  readRow: (id: string) => Promise<HTMLElement>,
  notFound: Problem['code'],
  forget: (id: string) => void,
): ReadPage {
  const read = (id: string): Promise<HTMLElement | null> =>
    readRow(id).catch((error: unknown) => {
      if (!isRefusal(error, notFound)) throw error;
      forget(id);
      return null;
    });
  return async (cursor = '0') => {
    const end = Number(cursor) + KEPT_A_PAGE;
    const rows = await Promise.all(ids.slice(Number(cursor), end).map(read));
    return {
      rows: rows.filter((row) => row !== null),
      nextCursor: end < ids.length ? `${end}` : null,
    };
  };
}
