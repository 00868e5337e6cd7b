import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const visitGame = async (settings, options) =>
  visit(`${client.url}/#/game/${(await client.create(settings)).id}`, options);
const buttonOf = ({ page }, name) => page.getByRole('button', { name, exact: true }).last();
const writesOf = ({ requests }) => requests.filter((request) => request.method() === 'POST');
const focusOf = ({ page }) =>
  page.evaluate(() => {
    const { tagName, textContent } = document.activeElement;
    return tagName === 'BUTTON' ? textContent : tagName;
  });

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The second click waits for the screen to change, as it does on a fast connection. */
async function doubleClick(visitor, name, change) {
  const { mouse } = visitor.page;
  const [x, y] = await middleOf(buttonOf(visitor, name));
  await mouse.click(x, y);
  await change();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  return visitor.page.evaluate(
    ([x, y]) => document.elementFromPoint(x, y).closest('.board') !== null,
    [x, y],
  );
}

describe('the second click of a double click', () => {
  test('on Start game plays no stone', async () => {
    const player = await visit(client.url);
    await player.page.getByLabel('One board').check();
    const isOnBoard = await doubleClick(player, 'Start game', () => player.locate('h8'));
    expect(isOnBoard).toBe(true);
    await player.play('a1');
    expect(await player.stoneCount()).toBe(1);
  });

  test("on a dialog's button plays no stone", async () => {
    const player = await visitGame({ moves: ['a1', 'a2'] });
    await player.press('Resign');
    const closed = () => player.page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await doubleClick(player, 'Cancel', closed)).toBe(true);
    await player.play('a3');
    expect(await player.stoneCount()).toBe(3);
  });

  test('on Take back takes nothing more', async () => {
    const player = await visitGame({ takebacks: true });
    await player.play('a1 a2 a3');
    await doubleClick(player, 'Take back', () =>
      eventually(async () => expect(await player.stoneCount()).toBe(2)),
    );
    await player.play('h8');
    expect(await player.stoneCount()).toBe(3);
  });

  test('still counts on the board and on the stepper', async () => {
    const player = await visitGame({ moves: ['a1', 'a2'] });
    await player.play('h8');
    const [board, place] = await player.locate('h9');
    const { x, y } = await board.boundingBox();
    await player.page.mouse.move(x + place.position.x, y + place.position.y);
    await player.page.mouse.down({ clickCount: 2 });
    await player.page.mouse.up({ clickCount: 2 });
    await player.seesOnBoard('stone', 'h9');

    await client.act(player.gameId, { type: 'resign', player: 'black' });
    await player.page.goto(`${client.url}/#/replay/${player.gameId}`);
    await player.page.locator('.stepper button').nth(1).click({ clickCount: 3 });
    expect(await player.stoneCount()).toBe(1);
  });
});

test('a double tap presses a button once, and still aims and plays on the board', async () => {
  const player = await visitGame({ moves: ['a1', 'a2'] }, PHONE);
  const session = await player.page.context().newCDPSession(player.page);
  // The taps carry their own times, so a slow machine cannot pull them apart.
  async function doubleTap([x, y]) {
    const start = Date.now() / 1000;
    for (const [index, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
      const touchPoints = type === 'touchStart' ? [{ x, y }] : [];
      const timestamp = start + index * 0.06;
      await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    }
  }
  await doubleTap(await middleOf(player.page.locator('.board.ready > svg')));
  await player.seesOnBoard('stone', 'h8');
  await doubleTap(await middleOf(buttonOf(player, '中文')));
  await player.sees('请为白方落子');
});

test('a held Enter presses a button once', async () => {
  const player = await visitGame({ takebacks: true });
  await player.play('a1 a2 a3');
  await buttonOf(player, 'Take back').focus();
  await player.page.keyboard.down('Enter');
  await eventually(async () => expect(await player.stoneCount()).toBe(2));
  for (let repeat = 0; repeat < 3; repeat++) await player.page.keyboard.down('Enter');
  await player.page.keyboard.up('Enter');
  await player.play('h8');
  expect(writesOf(player)).toHaveLength(3 + 1 + 1);
});

describe('the focus', () => {
  test("returns from a dialog to its button's successor, or else to the board", async () => {
    const player = await visitGame({ moves: ['a1', 'a2'] });
    await buttonOf(player, 'Resign').focus();
    await player.type('Enter');
    await client.play(player.gameId, 'h8');
    await player.seesOnBoard('stone', 'h8');
    await player.type('Escape');
    await eventually(async () => expect(await focusOf(player)).toBe('Resign'));

    await player.type('Enter', 'Tab', 'Enter');
    await player.sees('By resignation');
    expect(await focusOf(player)).toBe('svg');
  });

  test('waits beside a button while it is disabled', async () => {
    const player = await visitGame({ takebacks: true });
    await player.play('h8');
    await buttonOf(player, 'Take back').focus();
    await player.type('Enter');
    await eventually(async () => expect(await player.stoneCount()).toBe(0));
    expect(await focusOf(player)).toBe('DIV');
    await client.play(player.gameId, 'h9');
    await eventually(async () => expect(await focusOf(player)).toBe('Take back'));
  });
});
