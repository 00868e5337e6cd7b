import { count } from './count';

const duration = (seconds: number): string =>
  seconds % 60 === 0 ? count(seconds / 60, 'minute') : count(seconds, 'second');

export const tournaments = {
  lists: {
    mine: { title: 'Your tournaments', none: 'Your account has not run or entered one yet.' },
    kept: { title: 'Tournaments of this browser', none: 'They have all been deleted.' },
    listed: { title: 'Public tournaments', none: 'There are none yet.' },
  },
  systems: { swiss: 'Swiss', round_robin: 'Round robin' },
  doubleRoundRobin: 'Double round robin',
  venues: { online: 'Online', board: 'Over the board' },
  seats: { player1: 'First player', player2: 'Second player' },
  tieBreaks: {
    buchholz: 'Buchholz',
    median_buchholz: 'Median Buchholz',
    sonneborn_berger: 'Sonneborn-Berger',
    direct: 'Direct encounter',
    wins: 'Games won',
  },
  shortTieBreaks: {
    buchholz: 'BH',
    median_buchholz: 'MBH',
    sonneborn_berger: 'SB',
    direct: 'DE',
    wins: 'W',
  },
  stages: {
    open: 'Not started',
    playing: (round: number, rounds: number): string => `Round ${round} of ${rounds}`,
    finished: 'Finished',
  },
  show: 'Show',
  views: { pairings: 'Pairings', standings: 'Standings', boards: 'Boards', entrants: 'Entrants' },
  round: (number: number): string => `Round ${number}`,
  rounds: (number: number): string => count(number, 'round'),
  roundMenu: 'Round',
  noRound: 'No round has been paired yet.',
  nextRoundIn: (time: string): string => `The next round is paired in ${time}`,
  save: 'Save',
  deleted: 'This tournament has been deleted',
  badLink:
    'Your personal link does not work. It may be incomplete, or have been replaced. Ask the arbiter for a new one.',

  progress: {
    entered: (number: number): string =>
      number === 0 ? 'Nobody has entered yet.' : `${count(number, 'entrant')} so far.`,
    waiting: (boards: number): string => `Waiting for ${count(boards, 'result')}.`,
    complete: (round: number): string => `Round ${round} has all its results.`,
    won: (names: readonly string[]): string =>
      `${names.length > 1 ? 'Shared first place' : 'Winner'}: ${names.join(' · ')}`,
  },

  settings: {
    newTitle: 'New tournament',
    name: 'Name of the tournament',
    venue: 'Played',
    system: 'System',
    rounds: 'Rounds',
    cycles: 'Everyone meets',
    cycleCounts: ['Once', 'Twice'],
    nextRound: 'Next round',
    byArbiter: 'By the arbiter',
    atOnce: 'At once',
    after: (seconds: number): string => `After ${duration(seconds)}`,
    firstMove: 'Time for the first move',
    firstMoveNote: 'A first player who has not moved by then forfeits.',
    duration,
    openEntry: 'Players with an account can enter themselves',
    listed: 'List it for everyone on this server',
    rated: 'Rated, for accounts only (needs the admin token)',
    tieBreak: (place: number): string => `Tie-break ${place}`,
    onlyHere:
      'Links that are made here work on this computer only. For players on other devices, start the server with HOST=0.0.0.0 and open this page by the computer’s network address first.',
    create: 'Create the tournament',
  },

  own: {
    enter: 'Enter the tournament',
    signIn: 'Sign in to enter',
    youAre: (name: string): string => `You are ${name}.`,
    playsFirst: (board: number, opponent: string): string =>
      `You play first on board ${board}, against ${opponent}.`,
    playsSecond: (board: number, opponent: string): string =>
      `You play second on board ${board}, against ${opponent}.`,
    bye: 'You have the bye in this round.',
    sitsOut: 'You do not play in this round.',
    stay: 'Keep this page open, and it will take you to your next game.',
    withdrawn: 'You have withdrawn.',
    notMe: 'This is not me',
    confirmNotMe:
      'Stop playing as this entrant in this browser? They stay in the tournament, and their link still works.',
    toGame: 'Go to your game',
    withdraw: 'Withdraw',
    confirmWithdraw:
      'Withdraw from the tournament? You will play no further rounds, but a game that has been paired goes on.',
  },

  paste: {
    label: 'Names to add',
    note: 'One a line, with a rating if you like. Columns from a spreadsheet work too. Write @name for an account.',
    example: 'Ada Lovelace, 1800\nBo Lee',
    accountsExample: '@ada\n@bo',
    preview: 'What was understood',
    header: 'not a name, skipped',
    account: 'account',
    rated: (rating: number): string => `rating ${rating}`,
    repeats: { entered: 'entered already', listed: 'repeats an earlier line' },
    takeRepeats: 'Add the repeated names too, as other people',
    faults: {
      noName: 'This line has no name.',
      noAccount: 'A rated tournament takes only accounts. Write @ before the username.',
      tooLong: 'This name is too long.',
      badRating: 'The rating is not a number that can be used.',
      numbers: 'Which number is the rating? Put it last, or put the name in "quotes".',
      severalNames: 'Is this one name? Give each a line, or put it in "quotes".',
      columns: 'Which columns are meant? Add a first line with the titles Name and Rating.',
    },
    add: (number: number): string => `Add ${number > 0 ? count(number, 'entrant') : 'entrants'}`,
    sending: (number: number, total: number): string => `Adding ${number} of ${total}…`,
    added: (number: number): string => `Added ${count(number, 'entrant')}.`,
    addedSome: (number: number): string =>
      `Added ${count(number, 'entrant')}. The lines that are still in the box were not added.`,
    stoppedAt: (line: string): string => `Stopped at “${line}”. The rest is still in the box.`,
  },

  entrants: {
    seed: 'No.',
    name: 'Name',
    rating: 'Rating',
    actions: 'Actions',
    actionFor: (action: string, name: string): string => `${action}: ${name}`,
    withdrawn: '(withdrawn)',
    edit: 'Edit',
    link: 'Personal link',
    copy: 'Copy link',
    copied: (name: string): string => `The link for ${name} is copied.`,
    copyAll: 'Copy all links',
    copiedAll: (number: number): string => `Copied ${count(number, 'link')}, with the names.`,
    linksNote:
      'Send each entrant their own link: whoever opens it plays under that name. Only this browser has these links.',
    onlyHere:
      'These links work on this computer only. For other devices, start the server with HOST=0.0.0.0 and open the arbiter’s link by this computer’s network address before you add the entrants.',
    newLink: 'New link',
    confirmNewLink: (name: string): string =>
      `Make a new link for ${name}? The old one stops working, also in a running game.`,
    replacedElsewhere: (names: string): [string, string] => [
      `This link no longer works: ${names}`,
      'It was replaced on another device. Copy it there, or make a new link.',
    ],
    linkReplaced: (name: string): string => `${name} has a new link. Copy it, and send it to them.`,
    remove: { label: 'Remove', question: (name: string): string => `Remove ${name}?` },
    withdraw: {
      label: 'Withdraw',
      question: (name: string): string => `Withdraw ${name} from the rounds to come?`,
    },
    reinstate: 'Reinstate',
  },

  pairing: {
    pair: (round: number): string => `Pair round ${round}`,
    byHand: 'Absentees and fixed boards…',
    absent: 'Absent this round, for no points',
    fixBoard: 'Fix a board by hand',
    fixedBoard: (number: number): string => `Fixed board ${number}`,
    fixNote: 'A fixed board may be a rematch. Everyone else is paired as usual.',
    noPairing:
      'Every pairing of this round has a rematch or a second bye. Fix a board or mark someone absent here, or lower the rounds under Settings.',
    confirmUnsent: (round: number): string =>
      `The box under Entrants still has names that were not added. Pair round ${round} without them?`,
    pairedAlready: (round: number): [string, string] => [
      `Round ${round} was paired already`,
      'Check its boards, and take it back if they are not what you chose.',
    ],
    takeBack: (round: number): string => `Take back round ${round}`,
    confirmTakeBack: (round: number): string =>
      `Take back round ${round}? Its pairings and its games are deleted.`,
  },

  pairings: {
    board: 'Board',
    result: 'Result',
    game: 'Game',
    watch: 'Watch',
    howTo: 'Press the winner’s name. The button between the names has draws, forfeits and more.',
    more: (board: number): string => `More for board ${board}`,
    bye: (name: string): string => `Bye: ${name}`,
    forfeitLegend: '+ is a win by forfeit, and − a loss by forfeit.',
  },

  results: {
    title: (board: number, first: string, second: string): string =>
      `Board ${board}: ${first} – ${second}`,
    wins: (name: string): string => `${name} wins`,
    winsByForfeit: (name: string): string => `${name} wins by forfeit`,
    clear: 'No result yet',
    confirmEnd: (outcome: string): string => `This game is still running. End it as “${outcome}”?`,
    end: 'End the game',
    confirmChange: (before: string, outcome: string): string =>
      `The result is ${before}. Change it to “${outcome}”?`,
    change: 'Change the result',
    unsent: (outcome: string): [string, string] => [
      `“${outcome}” has not reached the server yet`,
      'Keep this page open. The result can be changed once it has.',
    ],
    timeFor: 'More time for',
    seconds: 'Seconds',
    addTime: 'Add the time',
    record: 'Record of the game',
    recordNote: 'Import it under Games, and paste its link or id here. Leave it empty for none.',
    notALink: 'Paste the link to a game, or its id.',
    attach: 'Save the record',
  },

  standings: {
    final: 'Final standings',
    during: (round: number): string => `Standings during round ${round}`,
    after: (round: number): string => `Standings after round ${round}`,
    rank: 'Rank',
    points: 'Points',
    round: (number: number): string => `R${number}`,
    bye: 'bye',
    means: (short: string, name: string): string => `${short}: ${name}.`,
    legend:
      'A round shows the opponent’s number: + won, − lost, = drawn, * by forfeit, ( ) no result yet.',
  },

  boards: {
    number: (number: number): string => `Board ${number}`,
    range: (first: number, last: number): string => `Boards ${first} to ${last}`,
    pageMenu: 'Boards shown',
  },

  takeaways: {
    print: 'Print',
    copyLink: 'Copy the spectators’ link',
    files: { csv: 'Table as CSV', sgf: 'Games as SGF', rif: 'Games as RIF' },
  },

  arbiter: {
    title: 'Arbiter',
    settings: 'Settings',
    copyLink: 'Copy the arbiter’s link',
    copied: 'The arbiter’s link is copied. Keep it from the players.',
    linkNote:
      'Whoever opens the arbiter’s link can run this tournament. Keep a copy, in case you change devices.',
    delete: 'Delete the tournament',
    confirmDelete: (name: string): string =>
      `Delete “${name}” for good, with its pairings and standings? Its finished games stay.`,
  },

  game: {
    back: 'Back to the tournament',
    firstMoveIn: (time: string): string =>
      `First move within ${time}, or the first player forfeits`,
    timeAdded: (name: string, seconds: number): string =>
      `The arbiter gave ${name} ${duration(seconds)} more.`,
    overruled: (outcome: string): string =>
      `The arbiter has changed the result in the tournament to “${outcome}”.`,
    notCounted: 'This result does not change the ratings.',
  },
};
