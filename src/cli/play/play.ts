/** `gomoku play`. It uses the public routes alone, and knows no rules. */
import { printable } from '../../render/escape';
import { Failure } from '../failure';
import { Api, type Game, GameGone, Refused, type Schemas } from './api';
import { localServer } from './local-server';
import { OwnGames } from './own-games';
import { type Account, signIn } from './sign-in';
import { TerminalGame, type Tokens } from './terminal-game';
import { Terminal } from './terminal';

export interface PlayOptions {
  readonly url?: string;
  readonly user?: string;
  readonly game?: string;
  readonly token?: readonly string[];
  readonly rules?: Schemas['Rules'];
  readonly opening?: Schemas['Opening'];
  readonly size?: number;
  readonly level?: number;
  readonly color: Schemas['Color'];
}

const MENU = '\n0  Quit\n1  Computer against player\n2  Player against player';

export async function play(options: PlayOptions): Promise<void> {
  if (options.url !== undefined && !/^https?:\/\/./.test(options.url)) {
    throw new Failure('--url is not valid: expected an address such as http://localhost:3000.');
  }
  const server =
    options.url === undefined
      ? await localServer()
      : { url: options.url, apiKey: process.env.API_KEY, close: undefined };
  const terminal = new Terminal();
  let account: Account | null = null;
  try {
    const guest = new Api(server.url, server.apiKey);
    account = await signIn(guest, terminal, options.user);
    if (account) {
      terminal.beforeInterrupt = account.signOut;
      terminal.say(`Signed in as ${printable(account.username)}.`);
    }
    await run(account?.api ?? guest, terminal, options, account);
  } finally {
    await account?.signOut();
    terminal.close();
    await server.close?.();
  }
}

async function run(
  api: Api,
  terminal: Terminal,
  options: PlayOptions,
  account: Account | null,
): Promise<void> {
  const ownGames = account && new OwnGames(account, terminal);
  let finishedId: string | undefined;

  /** Gives false if the player quits. */
  async function playGame(game: Game, tokens: Tokens): Promise<boolean> {
    const flags = [
      options.url && `--url ${options.url}`,
      options.user && account && `--user=${printable(account.username)}`,
      `--game ${game.id}`,
      ...Object.values(tokens).map((token) => `--token=${token}`),
    ];
    // However the player leaves, they need this: nothing else has shown them their tokens.
    const resumeInstructions = `To go on with this game: gomoku play ${flags.filter(Boolean).join(' ')}`;
    let isOver = false;
    terminal.interruptMessage = resumeInstructions;
    try {
      isOver = await new TerminalGame(api, terminal, game, tokens, ownGames?.seatIn(game)).play();
      if (isOver) finishedId = game.id;
      return isOver;
    } catch (error) {
      isOver = error instanceof GameGone;
      throw error;
    } finally {
      terminal.interruptMessage = null;
      if (!isOver) terminal.say(resumeInstructions);
    }
  }

  async function resume(id: string, seatTokens: readonly string[] = []): Promise<boolean> {
    const found = await api.game(id);
    const game = ownGames ? await ownGames.answerChallenge(found) : found;
    if (!game) return true;
    const tokens: Tokens = {};
    for (const token of seatTokens) tokens[await api.seat(id, token)] = token;
    const hasSeat = game.access === 'open' || seatTokens.length > 0 || ownGames?.seatIn(game);
    if (!hasSeat && !game.result)
      terminal.say("Watching. To play, give a seat's --token, or its account's name as --user.");
    return playGame(game, tokens);
  }

  if (options.game !== undefined && !(await resume(options.game, options.token))) return;
  for (;;) {
    terminal.say(ownGames ? `${MENU}\n3  My games` : MENU);
    if (finishedId) terminal.say('r  Review the last game');
    const choice = await terminal.ask('Choose: ');
    if (choice === null || choice === '0' || choice === 'quit') return;
    if (choice === '1' || choice === '2') {
      const game = await api.create(newGame(options, choice === '1', account?.username));
      if (!(await playGame(game, game.tokens ?? {}))) return;
    } else if (choice === '3' && ownGames) {
      const id = await ownGames.choose();
      if (id !== null && !(await resume(id))) return;
    } else if ((choice === 'r' || choice === 'review') && finishedId) {
      await showReview(api, terminal, finishedId);
    } else {
      const choices = ['0', '1', '2', ...(ownGames ? ['3'] : []), ...(finishedId ? ['r'] : [])];
      terminal.say(`Type ${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}.`);
    }
  }
}

async function showReview(api: Api, terminal: Terminal, id: string): Promise<void> {
  try {
    let review: string | null = null;
    while (review === null) {
      terminal.say('The engine is going through the game...');
      review = await api.review(id);
    }
    terminal.say(`\n${review.trimEnd()}`);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    terminal.say(error.message);
  }
}

function newGame(
  { rules, opening, size, level, color }: PlayOptions,
  againstComputer: boolean,
  account: string | undefined,
): Schemas['NewGame'] {
  const [own, other] = color === 'black' ? ['player1', 'player2'] : ['player2', 'player1'];
  const players = { [other]: { computer: { level } }, ...(account && { [own]: { account } }) };
  return { rules, opening, size, takebacks: true, ...(againstComputer && players) };
}
