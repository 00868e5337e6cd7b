import { readFileSync } from 'node:fs';
import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { signedIn, signUp } from './members';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const COMMENT = 'Comment on this position';
const MARKUP = '<img src=x onerror=alert(1)>';

const nodeOf = async (id, moves = '') =>
  (await client.get(`/studies/${id}/node?moves=${moves}`)).body;
const childrenOf = async (id, moves) =>
  (await nodeOf(id, moves)).children.map(({ point }) => point);
const commentBecomes = (id, moves, text) =>
  eventually(async () => expect((await nodeOf(id, moves)).comment).toBe(text));
const typed = ({ page }) => page.getByLabel(COMMENT).inputValue();

async function makeStudy(lines, body = {}, headers = {}) {
  const { id, token } = (await client.post('/studies', { title: 'Lines', ...body }, headers)).body;
  const put = (moves, change = {}) =>
    client.put(`/studies/${id}/node?moves=${moves}`, change, bearer(token));
  for (const moves of lines) await put(moves);
  return { id, token, put, url: `${client.url}/#/study/${id}` };
}

function asAuthor({ id, token }) {
  const entry = { name: `gomoku ${client.url} studies`, value: JSON.stringify([{ id, token }]) };
  return {
    storageState: { cookies: [], origins: [{ origin: client.url, localStorage: [entry] }] },
  };
}

test('a guest writes a study, reshapes it, downloads it and deletes it', async () => {
  const author = await visit(`${client.url}/#/studies`);
  await author.enter('Title', 'First');
  await author.choose('Rules', 'Renju');
  await author.press('Create the study');
  await author.play('h8 h9 i9');
  const id = /study\/([^?]+)/.exec(author.page.url())[1];
  await author.click('h9');
  await author.sees('h9 already holds a stone');
  await author.press('1. Black h8');
  await author.play('i9 j10');

  await author.enter(COMMENT, 'Indirect');
  await author.type('Home', 'ArrowRight', '*');
  await author.press('Add a label');
  await author.click('g7');
  await author.type('K');
  await author.sees(/^Saved$/);
  expect(await nodeOf(id, 'h8,i9,j10')).toMatchObject({
    comment: 'I*ndirect',
    labels: [{ point: 'g7', text: 'K' }],
    children: [],
  });

  await author.press('Make main line');
  await author.sees('This is now the main line');
  expect(await childrenOf(id, 'h8')).toEqual(['i9', 'h9']);
  await author.press('2. White h9');
  await author.press('Delete from here');
  await author.sees('Delete 2. h9 and the 1 move after it');
  await author.press('Cancel');
  expect(await childrenOf(id, 'h8')).toHaveLength(2);
  await author.press('Delete from here');
  await author.press('Delete');
  await author.page.waitForURL(/moves=h8$/);
  expect(await childrenOf(id, 'h8')).toEqual(['i9']);

  await author.page.getByText('Rename, share or delete').click();
  await author.enter('Title', 'Second');
  await author.choose('Who can find the study', 'Only those with the link');
  await author.press('Save');
  await author.page.getByRole('heading', { name: 'Second' }).waitFor();
  expect((await client.get(`/studies/${id}`)).body.visibility).toBe('unlisted');
  const download = author.page.waitForEvent('download');
  await author.press('Download SGF');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('C[I*ndirect]');

  await author.follow('Studies');
  await author.page
    .getByRole('region', { name: 'Studies of this browser' })
    .getByText('Second')
    .click();
  await author.page.getByText('Rename, share or delete').click();
  await author.press('Delete the study');
  await author.press('Delete');
  await author.page.waitForURL(/studies$/);
  expect((await client.get(`/studies/${id}`)).status).toBe(404);
});

test('a reader sees text as text, loads one line, changes nothing, and may unlock', async () => {
  const study = await makeStudy(['h8,h9,i9', 'h8,i9,a1,a2'], { title: MARKUP });
  await study.put('h8', { comment: MARKUP, labels: [{ point: 'g7', text: '<b>' }] });
  const reader = await visit(`${study.url}?moves=h8`, {
    ...PHONE,
    viewport: { width: 320, height: 640 },
  });
  await reader.seesOnBoard('label', 'g7');
  await reader.seesOnBoard('next-move', 'i9');
  expect(await reader.page.locator('main h1, .comment').allTextContents()).toEqual([
    MARKUP,
    MARKUP,
  ]);
  expect(await reader.page.locator('main :is(img, b, textarea)').count()).toBe(0);
  expect(await reader.page.evaluate('document.documentElement.scrollWidth')).toBe(320);

  await reader.type('End');
  await reader.sees('This line ends here');
  expect(reader.requests.filter((request) => /moves=h8%2Ci9/.test(request.url()))).toEqual([]);
  await reader.tap('c3');
  await reader.tap('c3');
  await reader.sees('This move is not in the study');
  expect(await childrenOf(study.id, 'h8,h9,i9')).toEqual([]);

  await reader.page.getByText('Edit this study').click();
  await reader.enter('Edit token', 'guess');
  await reader.press('Start editing');
  await reader.sees('That is not this study’s token');
  await reader.enter('Edit token', study.token);
  await reader.type('Enter');
  await reader.page.getByLabel(COMMENT).waitFor();
});

test('an account edits its study anywhere, from the stones that it starts with', async () => {
  const mei = await signUp(client, 'Mei');
  const start = { black: ['h8'], white: [], toMove: 'white' };
  const { id } = await makeStudy([], { title: 'Hers', start, visibility: 'unlisted' }, mei.auth);
  const author = await visit(`${client.url}/#/studies`, signedIn(client, mei));
  await author.page.getByRole('region', { name: 'Your studies' }).getByText('Hers').click();
  await author.play('h9');
  await author.seesOnBoard('stone.white', 'h9');
  await eventually(async () => expect(await childrenOf(id)).toEqual(['h9']));
});

test('an import takes a named encoding, shows warnings, and explains a bad file', async () => {
  const author = await visit(`${client.url}/#/studies`);
  const upload = async (bytes) => {
    const file = {
      name: 'lines.sgf',
      mimeType: 'text/plain',
      buffer: Buffer.from(bytes, 'latin1'),
    };
    await author.page.getByLabel('SGF or RenLib file').setInputFiles(file);
    await author.press('Import');
  };
  await upload('nothing here');
  await author.sees('That file cannot be read');
  await author.choose('Text encoding', 'Cyrillic (Windows-1251)');
  await upload('(;GM[4]SZ[15]C[\xe4\xe0];B[hh](;W[hg])(;W[hh]))');
  await author.page.getByRole('link', { name: /occupied point was left out/ }).click();
  await eventually(async () => expect(await typed(author)).toBe('да'));
});

test('a study goes out as a RenLib file and comes back whole, under the file’s name', async () => {
  const study = await makeStudy(['h8,h9,i9', 'h8,i9'], { title: '花月', rules: 'renju' });
  const notes = { comment: `${MARKUP} 好`, labels: [{ point: 'i9', text: 'A' }] };
  await study.put('h8', notes);
  const reader = await visit(study.url);
  const downloading = reader.page.waitForEvent('download');
  await reader.press('Download RenLib');
  const download = await downloading;
  const buffer = readFileSync(await download.path());
  expect(buffer.toString('latin1', 1, 7)).toBe('RenLib');

  await reader.follow('Studies');
  const file = { name: '花月.lib', mimeType: 'application/octet-stream', buffer };
  await reader.page.getByLabel('SGF or RenLib file').setInputFiles(file);
  await reader.press('Import');
  await reader.page.locator('.import-outcome a', { hasText: '花月4 moves' }).click();
  await reader.page.getByLabel(COMMENT).waitFor();
  const copy = /study\/([^?]+)/.exec(reader.page.url())[1];
  expect(copy).not.toBe(study.id);
  expect(await nodeOf(copy, 'h8')).toMatchObject(notes);
  expect(await childrenOf(copy, 'h8')).toEqual(['h9', 'i9']);

  await reader.page.goto((await makeStudy([], { size: 19 })).url);
  await reader.sees('19×19');
  await reader.press('Download RenLib');
  await reader.page.locator('.notice.refusal').waitFor();
});

describe('on a bad network', () => {
  /** Requests for nodes that `isHeld` picks get no answer until the function that it gives is called. */
  async function hold({ page }, isHeld) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/node?*', async (route) => {
      if (isHeld(decodeURIComponent(route.request().url()))) await released;
      await route.continue();
    });
    return release;
  }

  test('a comment typed right after a move belongs to that move', async () => {
    const study = await makeStudy(['h8,h9']);
    const author = await visit(`${study.url}?moves=h8`, asAuthor(study));
    await author.seesOnBoard('next-move', 'h9');
    const release = await hold(author, () => true);
    await author.play('i9 j10 k11 l12');
    await author.enter(COMMENT, 'slow');
    release();
    await commentBecomes(study.id, 'h8,i9,j10,k11,l12', 'slow');
    expect((await nodeOf(study.id, 'h8')).comment).toBeNull();
    await author.page.locator('.fork', { hasText: 'i9(4)' }).waitFor();
  });

  test('moves made offline are stored later, in their order', async () => {
    const study = await makeStudy([]);
    const author = await visit(study.url, asAuthor(study));
    await author.sees('Play on the board to add moves');
    await author.page.context().setOffline(true);
    await author.play('h8 h9');
    await author.press('Previous move');
    await author.play('i9');
    await author.press('Unsaved changes at 2. h9');
    await author.enter(COMMENT, 'first');
    await author.page.context().setOffline(false);
    await eventually(async () => expect(await childrenOf(study.id, 'h8')).toEqual(['h9', 'i9']));
    await commentBecomes(study.id, 'h8,h9', 'first');
  });

  test('a download says that it lacks an unsaved move, which can be deleted', async () => {
    const study = await makeStudy([]);
    const author = await visit(study.url, asAuthor(study));
    await author.page.route('**/node?moves=h8', (route) =>
      route.request().method() === 'PUT' ? route.abort() : route.continue(),
    );
    await author.play('h8');
    await author.press('Download SGF');
    await author.sees('The file lacks your latest changes');
    await author.press('Delete from here');
    await author.press('Delete');
    await author.page.waitForURL(study.url);
    // Drafts are sent in order, so one that was left at h8 would hold this up.
    await author.play('a1');
    await eventually(async () => expect(await childrenOf(study.id)).toEqual(['a1']));
  });

  const LONG_LINE = [...'abcdefghijklmno'].flatMap((file) => [`${file}1`, `${file}15`]);

  test('the way to the end of a long line is shown, and a press stops it', async () => {
    const study = await makeStudy([LONG_LINE.join()]);
    const reader = await visit(study.url);
    const release = await hold(reader, (url) => url.endsWith('j1'));
    await reader.press('Last move');
    await reader.seesOnBoard('stone', 'f1');
    await reader.press('First move');
    await reader.page.waitForURL(study.url);
    release();
    await reader.press('Next move');
    await reader.page.waitForURL(/moves=a1$/);
    await reader.press('Last move');
    await reader.sees('This line ends here');
    expect(await reader.stoneCount()).toBe(30);
  });

  test('a position that did not load says so, and can be asked for again', async () => {
    const study = await makeStudy(['h8,h9', 'h8,i9']);
    await study.put('h8,i9', { comment: 'Indirect' });
    const reader = await visit(`${study.url}?moves=h8`);
    await reader.page.route('**/node?*i9', (route) => route.abort());
    await reader.press('2. White i9');
    await reader.sees('could not be loaded');
    await reader.page.unroute('**/node?*i9');
    await reader.press('Try again');
    await reader.sees('Indirect');
  });
});

describe('typed text', () => {
  test('is saved without a pasted NUL', async () => {
    const study = await makeStudy([]);
    const author = await visit(study.url, asAuthor(study));
    await author.enter(COMMENT, 'a\0b');
    await commentBecomes(study.id, '', 'ab');
  });

  test('is saved on leaving at once, and outlasts a dead network and a reload', async () => {
    const study = await makeStudy(['h8,h9']);
    const author = await visit(`${study.url}?moves=h8`, asAuthor(study));
    await author.enter(COMMENT, 'one');
    await author.follow('Games');
    await commentBecomes(study.id, 'h8', 'one');

    await author.page.goBack();
    await author.page.route('**/node?*', (route) =>
      route.request().method() === 'PUT' ? route.abort() : route.continue(),
    );
    await author.enter(COMMENT, 'one, two');
    await author.sees('Your changes are kept in this browser');
    await author.press('Next move');
    await author.page.reload();
    await author.press('Unsaved changes at 1. h8');
    await eventually(async () => expect(await typed(author)).toBe('one, two'));
    await author.page.unroute('**/node?*');
    await commentBecomes(study.id, 'h8', 'one, two');
  });

  test('does not conflict with its own save whose answer was lost', async () => {
    const study = await makeStudy([]);
    const author = await visit(study.url, asAuthor(study));
    let isCut = false;
    await author.page.route('**/node?*', async (route) => {
      if (!isCut && route.request().method() !== 'PUT') return route.continue();
      if (!isCut) await route.fetch();
      isCut = true;
      await route.abort();
    });
    await author.enter(COMMENT, 'one');
    await author.sees('Not saved');
    expect((await nodeOf(study.id)).comment).toBe('one');
    await author.enter(COMMENT, 'one, two');
    await author.page.unroute('**/node?*');
    await commentBecomes(study.id, '', 'one, two');
  });

  test('meets other writing on the same node with a choice, and ignores any other', async () => {
    const study = await makeStudy(['h8']);
    const author = await visit(study.url, asAuthor(study));
    await author.seesOnBoard('next-move', 'h8');
    await study.put('h8', { comment: 'elsewhere' });
    await study.put('', { labels: [{ point: 'a1', text: 'Z' }] });
    await author.enter(COMMENT, 'mine');
    await author.sees(/^Saved$/);
    expect(await nodeOf(study.id)).toMatchObject({ comment: 'mine', labels: [{ text: 'Z' }] });

    await study.put('', { comment: 'theirs' });
    await author.enter(COMMENT, 'mine again');
    await author.sees('Meanwhile these notes were saved from elsewhere');
    expect((await nodeOf(study.id)).comment).toBe('theirs');
    await author.press('Keep both');
    await commentBecomes(study.id, '', 'theirs\n\nmine again');
  });

  test('stays when it is too long, or the study is deleted', async () => {
    const study = await makeStudy([]);
    const author = await visit(study.url, asAuthor(study));
    await author.enter(COMMENT, 'x'.repeat(20_001));
    await author.sees('A comment holds up to 20000 characters and a label 32');
    await client.delete(`/studies/${study.id}`, bearer(study.token));
    await author.enter(COMMENT, 'last words');
    await author.page.reload();
    await author.sees('last words');
  });
});

test('a study is written with the keyboard alone', async () => {
  const study = await makeStudy([]);
  const author = await visit(study.url, asAuthor(study));
  await author.page.getByLabel(COMMENT).waitFor();
  const tabTo = async (locator) => {
    for (let presses = 0; presses < 40; presses++) {
      await author.type('Tab');
      if (await locator.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error('Tab never reaches it.');
  };
  await tabTo(author.page.locator('.board > svg'));
  await author.type('Enter');
  await author.seesOnBoard('stone', 'h8');
  await tabTo(author.page.getByRole('button', { name: 'Add a label' }));
  await author.type('Enter', 'ArrowUp', 'Enter', 'X');
  await eventually(async () =>
    expect((await nodeOf(study.id, 'h8')).labels).toEqual([{ point: 'h9', text: 'X' }]),
  );
});

test.each(['en-GB', 'zh-CN'])('the screens fit 320 px in %s with 200%% text', async (locale) => {
  const study = await makeStudy(['h8,h9', 'h8,i9'], { title: 'W'.repeat(200) });
  await study.put('h8', { comment: 'W'.repeat(300), labels: [{ point: 'g7', text: 'A' }] });
  const viewport = { width: 320, height: 568 };
  const { page } = await visit(client.url, { locale, viewport, ...asAuthor(study) });
  await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
  for (const [place, landmark] of [
    ['more', '.game-row'],
    ['studies', '#study-file'],
    [`study/${study.id}?moves=h8`, '.fork'],
    ['analysis?moves=h8', '.engine .suggestions'],
  ]) {
    await page.goto(`${client.url}/#/${place}`);
    await page.locator(landmark).first().waitFor();
    for (const summary of await page.locator('summary:visible').all()) await summary.click();
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect({ place, width }).toEqual({ place, width: 320 });
  }
});
