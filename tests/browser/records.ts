/** Record files, and the ways in which a visitor hands them to the page. */

export const sgf = (black, white, more = '') =>
  `(;GM[4]SZ[15]RU[Renju]PB[${black}]PW[${white}]${more};B[hh];W[ii];B[hi])`;

export const psq = (first, second) =>
  `Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n${first}\n${second}\n-1\n0,Renju\n`;

/** `files` has each text by its file's name. */
export const pick = ({ page }, files) =>
  page.locator('input[type=file]').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );

/** Drags real files or folders onto the page, as a file manager does. */
export async function drop({ page }, paths) {
  await page.getByRole('heading').first().waitFor();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
}

export const rowsOf = ({ page }, card) => page.locator(`#${card} .game-row`);

export const uploadsOf = ({ requests }) =>
  requests.filter((request) => request.url().includes('/games/import'));

/** On a busy machine, a review can take longer than one request waits. */
export async function waitForReview(client, id) {
  while ((await client.get(`/games/${id}/review`)).status === 202);
  return client.read(`/games/${id}/review`);
}
