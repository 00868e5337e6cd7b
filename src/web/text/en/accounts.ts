import { count } from './count';

export const account = {
  signIn: 'Sign in',
  signUp: 'Sign up',
  signOut: 'Sign out',
  signedOut: 'You have signed out.',
  clocksRun: (games: number): string => `The clock keeps running in ${count(games, 'game')}.`,
  callsOff: (games: number): string =>
    `Signing out calls off ${count(games, 'game')} in which you wait for an opponent.`,
  confirmSignOut: 'Sign out anyway?',
  lockedOut: 'You are signed out',
  signInAs: (name: string): string => `Sign in again as ${name} to play. The game does not pause.`,
  toSignUp: 'New here? Sign up',
  toSignIn: 'Have an account? Sign in',
  benefits:
    'With an account, your games follow you to any device, and you can challenge others and earn a rating. You can also play without one.',
  username: 'Username',
  usernameRule: (least: number, most: number): string =>
    `${least} to ${most} letters, digits, _ or -. Everyone can see it.`,
  password: 'Password',
  passwordRule: (least: number, most: number): string => `${least} to ${most} characters.`,
  showPassword: 'Show the password',
  forgotten: 'If you have forgotten it, whoever runs the server can reset it.',
  settings: 'Settings',
  changePassword: 'Change password',
  currentPassword: 'Current password',
  newPassword: 'New password',
  wrongCurrent: 'The current password is wrong. Type it again.',
  passwordChanged: 'Your password is changed, and your other devices are signed out.',
  remove: 'Delete account',
  removal:
    'Your unfinished games are called off or resigned. Finished games stay, with your name, and nobody can take that name again.',
  confirmRemoval: (name: string): string => `Delete the account ${name}? This cannot be undone.`,
  removeForGood: 'Delete for good',
  removed: 'Your account is deleted.',
  bot: 'Bot',
  since: (date: string): string => `Joined ${date}`,
  challenge: 'Challenge',
  games: 'Games',
  noGames: 'No games to show yet.',
};

export const ratings = {
  title: 'Ratings',
  rated: 'Rated',
  range: (low: number, high: number): string => `For ratings ${low} to ${high}`,
  none: 'No rated games yet.',
  games: (number: number): string => count(number, 'game'),
  provisional: 'provisional',
  chart: (first: number, last: number, games: number): string =>
    games === 1
      ? `Rating after one game: ${last}`
      : `Rating over the last ${games} games, from ${first} to ${last}`,
  leaderboard: 'Leaderboard',
  withProvisional: 'Include provisional ratings (?)',
  columns: ['#', 'Player', 'Rating', 'Games'],
  nobody: 'Nobody has played a rated game with these rules yet.',
  nobodySettled:
    'Nobody has a settled rating with these rules yet. A rating is provisional until its player has played enough games.',
};

/** Challenges, rematches and pairings, from the offer until the first move. */
export const offers = {
  tags: { challenge: 'Challenge', rematch: 'Rematch' },
  /** It follows a tag. */
  from: (name: string): string => `from ${name}`,
  challenge: (name: string): string => `${name} challenges you`,
  rematch: (name: string): string => `${name} offers a rematch`,
  askRematch: 'Rematch',
  toRematch: 'Go to the rematch',
  invited: 'invited',
  waitingFor: (name: string): string => `Waiting for ${name} to accept`,
  reserved: (name: string): string => `Only ${name} can take this seat.`,
  withdraw: 'Withdraw',
  seeking: 'Looking for an opponent…',
  seekingDetail:
    'The game starts when someone asks for the same settings, or joins from the lobby.',
  stopSeeking: 'Stop looking',
  signInToJoin: 'Sign in to join',
  expiresIn: (time: string): string => `Expires in ${time}`,
  firstMoveIn: (time: string): string => `First move within ${time}, or the game is called off`,
  declined: (name: string): string => `${name} declined`,
  withdrawn: (name: string): string => `${name} withdrew the offer`,
  unanswered: 'The offer was not answered in time',
  nobodyJoined: 'Nobody joined in time',
  noFirstMove: 'The first move was not played in time',
  cameToNothing: (name: string): string => `Your game with ${name} was called off before it began.`,
  searchEnded: (settings: string): string => `Your search for an opponent (${settings}) has ended.`,
  closed: 'That offer is no longer open.',
  opponentDeleted: 'Your opponent’s account has been deleted, so there can be no rematch.',
  nobodyFound: 'Your game was called off before anyone joined.',
};
