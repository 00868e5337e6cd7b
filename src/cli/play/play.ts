/** `gomoku play`. It uses the public routes alone, and knows no rules. */
import { Failure } from '../failure';
import { Api, type Game, type Schemas } from './api';
import { localServer } from './local-server';
import { TerminalGame, type Tokens } from './terminal-game';
import { Terminal } from './terminal';

export interface PlayOptions {
  readonly url?: string;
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
  try {
    await run(new Api(server.url, server.apiKey), terminal, options);
  } finally {
    terminal.close();
    await server.close?.();
  }
}

async function run(api: Api, terminal: Terminal, options: PlayOptions): Promise<void> {
  async function playGame(game: Game, tokens: Tokens): Promise<boolean> {
    const flags = [
      options.url && `--url ${options.url}`,
      `--game ${game.id}`,
      ...Object.values(tokens).map((token) => `--token=${token}`),
    ];
    // However the player leaves, they need this: nothing else has shown them their tokens.
    const resumeInstructions = `To go on with this game: gomoku play ${flags.filter(Boolean).join(' ')}`;
    let isOver = false;
    terminal.interruptMessage = resumeInstructions;
    try {
      isOver = await new TerminalGame(api, terminal, game, tokens).play();
      return isOver;
    } finally {
      terminal.interruptMessage = null;
      if (!isOver) terminal.say(resumeInstructions);
    }
  }

  if (options.game !== undefined) {
    const game = await api.game(options.game);
    const tokens: Tokens = {};
    for (const token of options.token ?? []) tokens[await api.seat(game.id, token)] = token;
    if (game.access === 'tokens' && !game.result && !options.token)
      terminal.say("Watching. To play, give a seat's --token.");
    if (!(await playGame(game, tokens))) return;
  }
  for (;;) {
    terminal.say(MENU);
    const choice = await terminal.ask('Choose: ');
    if (choice === null || choice === '0' || choice === 'quit') return;
    if (choice === '1' || choice === '2') {
      const game = await api.create(newGame(options, choice === '1'));
      if (!(await playGame(game, game.tokens ?? {}))) return;
    } else {
      terminal.say('Type 0, 1 or 2.');
    }
  }
}

function newGame(
  { rules, opening, size, level, color }: PlayOptions,
  againstComputer: boolean,
): Schemas['NewGame'] {
  const computer = { [color === 'black' ? 'player2' : 'player1']: { computer: { level } } };
  return { rules, opening, size, takebacks: true, ...(againstComputer && computer) };
}
