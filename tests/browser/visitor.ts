/** People in front of real Chromium, and a host for the page apart from the server. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import express from 'express';
import { chromium } from 'playwright-core';
import { defer } from '../support/cleanup';
import { ROOT } from '../support/process';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const PATIENCE_MS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

function findChromium() {
  const path =
    process.env.CHROMIUM ??
    (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => NAMES.map((name) => join(folder, name)))
      .find((file) => existsSync(file));
  if (!path) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return path;
}

/** One browser for a file's tests. The function it gives opens a page with storage of its own. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const args = ['--disable-gpu', '--disable-quic'];
    browser = await chromium.launch({ executablePath: findChromium(), args });
    defer(() => browser.close());
  });
  return async (url, options = {}) => {
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor(await context.newPage());
    defer(async () => {
      await context.close();
      expect(visitor.faults).toEqual([]);
    });
    await visitor.page.goto(url);
    return visitor;
  };
}

/** Serves the built page as plain files under a folder, and gives its address. */
export async function hostPage() {
  const server = express()
    .use('/gomoku', express.static(join(ROOT, 'dist/web')))
    .listen(0, '127.0.0.1');
  defer(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/gomoku/`;
}

class Visitor {
  readonly requests = [];

  /** `faults` gathers uncaught errors and breaches of the content security policy. Any one fails the test. */
  constructor(
    readonly page,
    readonly faults = [],
  ) {
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/.test(message.text())) this.faults.push(message.text());
    });
    page.on('request', (request) => this.requests.push(request));
  }

  get gameId() {
    return this.page.url().split('/').pop();
  }

  /** Another tab of the same browser. Its faults count as this one's. */
  async openTab(url) {
    const tab = new Visitor(await this.page.context().newPage(), this.faults);
    await tab.page.goto(url);
    return tab;
  }

  /** From the next page load on, nothing is heard of a game but the answers to this tab's own requests. */
  async cutOffStreams() {
    // Playwright cannot intercept a shared worker's requests.
    await this.page.addInitScript('delete window.SharedWorker');
    await this.page.route('**/events?*', (route) => route.abort());
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  seesOnBoard(kind, point) {
    return this.page.locator(`.board .${kind}[data-point="${point}"]`).waitFor();
  }

  stoneCount() {
    return this.page.locator('.board .stone').count();
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).last().click();
  }

  follow(name) {
    return this.page.getByRole('link', { name, exact: true }).first().click();
  }

  enter(label, text) {
    return this.page.getByLabel(label, { exact: true }).fill(text);
  }

  choose(label, option) {
    return this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the board takes a point, and gives that point's place on a 15x15 board. */
  async locate(point) {
    const board = this.page.locator('.board.ready > svg');
    const unit = (await board.boundingBox()).width / 16;
    const x = unit * (point.charCodeAt(0) - 'a'.charCodeAt(0) + 1);
    return [board, { position: { x, y: unit * (16 - Number(point.slice(1))) } }];
  }

  async click(point) {
    const [board, place] = await this.locate(point);
    await board.click(place);
  }

  async tap(point) {
    const [board, place] = await this.locate(point);
    await board.tap(place);
  }

  /** Plays moves such as `'h8 h9'`, each until its stone is there. */
  async play(moves) {
    for (const point of moves.split(' ')) {
      await this.click(point);
      await this.seesOnBoard('stone', point);
    }
  }
}
