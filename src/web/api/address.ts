/** Where the API is: the HTML's setting, or else `?api=`, or else the page's own folder. */

function findAddress(): string {
  const setting = document.querySelector<HTMLMetaElement>('meta[name="gomoku-api"]')?.content;
  const given = setting || new URLSearchParams(location.search).get('api') || '.';
  const url = URL.canParse(given, location.href) ? new URL(given, location.href) : null;
  // The address also becomes a link, so a `javascript:` one must not get through.
  const { origin, pathname } =
    url && /^https?:$/.test(url.protocol) ? url : new URL('.', location.href);
  return origin + pathname.replace(/\/+$/, '');
}

/** Fixed until the next page load, so one server's token cannot reach another. */
export const API_ADDRESS = findAddress();
