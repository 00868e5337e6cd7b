import { refusals } from './refusals';
import { account, offers, ratings } from './accounts';
import { analysis } from './analysis';
import { studies } from './studies';
import { archive } from './archive';
import { learn } from './learn';
import { puzzles } from './puzzles';
import { review } from './review';
import { search } from './search';
import { tournaments } from './tournaments';
import { count } from './count';

type Table = Readonly<Record<string, string>>;

export const en = {
  locale: 'en',
  sentenceGap: ' ',
  title: 'Gomoku',
  nav: { play: 'Play', archive: 'Games', otherLanguage: '中文' },
  loading: 'Loading…',
  cancel: 'Cancel',
  close: 'Close',
  copyByHand: 'This browser did not copy it. Copy it from here.',
  tryAgain: 'Try again',
  refusals,
  learn,
  analysis,
  studies,
  tournaments,
  key: {
    needed: (address: string): string => `The server at ${address} needs its key for this.`,
    label: 'API key',
    kept: 'Whoever runs the server has it. This browser will remember it.',
    wrong: 'The server did not accept that key.',
    use: 'Continue',
  },
  adminToken: {
    needed: (address: string): string => `The server at ${address} needs its admin token for this.`,
    label: 'Admin token',
    kept: 'Whoever runs the server has it. This page does not keep it.',
    wrong: 'The server did not accept that token.',
    use: 'Continue',
  },

  colors: { black: 'Black', white: 'White' },
  rules: { freestyle: 'Freestyle', standard: 'Standard', renju: 'Renju', caro: 'Caro' },
  openings: {
    free: 'Free',
    rif: 'RIF',
    yamaguchi: 'Yamaguchi',
    soosyrv8: 'Soosõrv-8',
    taraguchi10: 'Taraguchi-10',
    swap: 'Swap',
    swap2: 'Swap2',
    pro: 'Pro',
    long_pro: 'Long Pro',
  },
  /** By the name of a rule set or opening, or by level. The server's own are in English already. */
  summaries: {} as Table,
  openingName: (names: { name: string; zh: string }): string => names.name,
  computer: (level: number): string => `Computer, level ${level}`,
  anonymous: { player1: 'Player 1', player2: 'Player 2' },
  vacant: 'Empty seat',
  moves: (number: number): string => count(number, 'move'),
  perMove: (seconds: number): string => `${seconds} s a move`,

  result: {
    wins: (color: string): string => `${color} wins`,
    draw: 'Draw',
    none: 'No result',
    bothForfeit: 'Both forfeit',
    arbitersForfeit: 'By forfeit, as the arbiter decided',
    reasons: {
      five: 'Five in a row',
      forbidden_move: 'Black played a forbidden point',
      resignation: 'By resignation',
      timeout: 'On time',
      board_full: 'The board is full',
      double_pass: 'Both passed',
      agreement: 'By agreement',
      aborted: 'The game was called off',
      engine_failure: 'The engine failed',
      forfeit: 'By forfeit: the first move was not played in time',
      arbiter: 'By the arbiter’s decision',
      recorded: 'As the record states',
      unknown: 'The record does not say',
    },
    manners: {
      resignation: 'By resignation, as the record states',
      timeout: 'On time, as the record states',
      forfeit: 'By forfeit, as the record states',
    },
  },

  board: {
    label: 'Board. Arrow keys choose a point, and Enter plays it.',
    picture: 'Board',
    empty: 'empty',
    forbidden: { overline: 'Overline', double_four: 'Double four', double_three: 'Double three' },
  },

  home: {
    newGame: 'New game',
    opponent: 'Opponent',
    modes: { computer: 'Computer', friend: 'A friend', anyone: 'Anyone', board: 'One board' },
    level: (level: number): string => `Level ${level}`,
    engine: 'Engine',
    builtIn: 'Built in',
    name: 'Your name',
    side: 'You start as',
    sides: { black: 'Black', random: 'Either', white: 'White' },
    rules: 'Rules',
    opening: 'Opening',
    size: 'Board size',
    clock: 'Clock',
    noClock: 'No clock',
    ownClock: 'Custom…',
    minutes: 'Minutes each',
    increment: 'Seconds added',
    moveLimit: 'Seconds a move',
    takebacks: 'Allow takebacks',
    forbiddenLoses: 'Hide forbidden points, and lose by playing one',
    listed: 'List in the lobby, for anyone to join',
    rated: 'Rated game',
    challenged: 'Your friend’s username',
    challengedNote: 'Leave it empty to get a link that anyone can accept.',
    start: 'Start game',
    seek: 'Find an opponent',
    challenge: 'Send challenge',
    challengeTitle: (name: string): string => `Challenge ${name}`,
    lobby: 'Lobby',
    emptyLobby: 'Nobody is waiting. Start a game with a friend, and list it here.',
    yourGames: 'Your games',
    joined: (name: string): string => `${name} has joined your game.`,
    /** It follows the words “Your turn”. */
    turnAgainst: (name: string, others: number): string =>
      `against ${name}${others > 0 ? `, and in ${count(others, 'more game')}` : ''}`,
    statuses: { waiting: 'Waiting', playing: 'In play' },
  },

  /** Each is one short line of the link at the top. */
  alerts: {
    begun: 'Game on',
    against: (name: string): string => `against ${name}`,
    offline: 'Offline',
    reconnecting: 'Reconnecting…',
    signedOut: 'Signed out',
  },

  play: {
    you: 'you',
    yourTurn: 'Your turn',
    turnOf: (name: string): string => `${name} to play`,
    thinking: 'The computer is thinking…',
    reconnecting: 'Connection lost. Reconnecting…',
    unsent: 'What you sent has not been confirmed yet. Still trying…',
    deleted: 'This game has been deleted',
    watching: 'Both seats are taken, so you are watching.',
    swapped: 'The players have swapped colours.',
    nowPlaying: (color: string): string => `You now play ${color}.`,
    youWin: 'You win!',
    place: (color: string): string => `Place a ${color.toLowerCase()} stone.`,
    placeInside: (color: string, side: number): string =>
      side === 1
        ? `Place a ${color.toLowerCase()} stone in the centre.`
        : `Place a ${color.toLowerCase()} stone inside the central ${side}×${side} square.`,
    placeOutside: (color: string, side: number): string =>
      `Place a ${color.toLowerCase()} stone outside the central ${side}×${side} square.`,
    chooseColor: 'Choose a colour.',
    declare: 'Declare how many fifth moves will be offered.',
    offer: (number: number): string => `Mark ${count(number, 'fifth move')} to offer.`,
    chooseOrOffer: (number: number): string =>
      `Choose a colour, or mark ${count(number, 'fifth move')} to offer.`,
    select: 'Select the fifth move that stays.',
    declared: (number: number): string => `Declared: ${count(number, 'fifth move')}.`,
    tapTwice: 'Tap a point to aim, and again to play.',
    take: (color: string): string => `Take ${color}`,
    placeTwo: 'Add two stones',
    sendOffer: (marked: number, number: number): string => `Offer ${marked} of ${number}`,
    pass: 'Pass',
    confirmPass: 'Give up this turn?',
    hint: 'Hint',
    advice: {
      move: (point: string): string => `Try ${point}.`,
      chooseColor: (color: string): string => `Try taking ${color}.`,
      placeTwo: 'Try adding two stones.',
      declare: (number: number): string => `Try declaring ${number}.`,
      offer: (points: readonly string[]): string => `Try offering ${points.join(', ')}.`,
      select: (point: string): string => `Try selecting ${point}.`,
    },
    chance: (color: string, percent: number): string => `${color} has a ${percent}% chance.`,
    forcedWin: (color: string): string => `${color} has a forced win.`,
    undo: 'Take back',
    offerDraw: 'Offer draw',
    resign: 'Resign',
    confirmResign: (color: string): string => `Resign as ${color}?`,
    abort: 'Call it off',
    accept: 'Accept',
    decline: 'Decline',
    asks: {
      draw: (name: string): string => `${name} offers a draw.`,
      undo: (name: string): string => `${name} asks to take a move back.`,
    },
    events: {
      pass: (name: string): string => `${name} passed.`,
      decline_draw: (name: string): string => `${name} declined the draw.`,
      decline_undo: (name: string): string => `${name} declined the takeback.`,
      place_two: (name: string): string => `${name} is adding two stones.`,
    },
    took: (name: string, color: string): string => `${name} took ${color}.`,
    waiting: 'Waiting for an opponent',
    invite: 'Send this link. The first to accept it gets the seat.',
    link: 'Invitation link',
    copy: 'Copy',
    copied: 'The link is copied.',
    invited: (name: string): string => `${name} is waiting for an opponent`,
    join: 'Join the game',
    joining: 'Joining…',
    review: 'Review',
    again: 'Play again',
  },

  account,
  offers,
  ratings,

  archive,
  search,

  review,
  puzzles,
};

export type Words = typeof en;
