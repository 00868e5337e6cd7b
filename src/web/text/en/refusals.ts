/** Why the server refused, and what a player can do about it on this page. */
import type { Zone } from '../../api/types';
import { describeBytes } from '../bytes';
import type { Facts, Refusals } from '../wording';
import { count } from './count';
import { tournamentCodes, tournamentHeadlines, tournamentKinds } from './tournament-refusals';
import { record, unreadable } from './unreadable';

const GARBLED = 'What the page sent arrived damaged. Reload the page, and try again.';
const NO_RIGHT = 'This browser is not allowed to do that.';
const MISMATCH =
  'The server does not have what this page asked for. Check the link, or reload the page.';
const FINISHED = 'Nothing more can be played. You can review the game, or start another.';
const OTHER_FORMAT = 'That format cannot hold this game. Save it as SGF.';
const BUSY = 'The server is busy. Try again in a moment.';

const SHAPES = {
  overline: 'six or more in a row',
  double_four: 'two fours',
  double_three: 'two open threes',
};

function describeZone(zone: Zone): string {
  if ('outside' in zone) return `outside the central ${zone.outside}×${zone.outside} square`;
  return zone.inside === 1
    ? 'in the centre'
    : `inside the central ${zone.inside}×${zone.inside} square`;
}

function slowDown({ retryAfter = 60 }: Facts): string {
  const time =
    retryAfter < 60 ? count(retryAfter, 'second') : count(Math.ceil(retryAfter / 60), 'minute');
  return `Wait ${time}, and try again.`;
}

const codes: Refusals['codes'] = {
  ...tournamentCodes,
  malformed_json: GARBLED,
  invalid_request: 'The server did not accept that. Check what you entered, or reload the page.',
  token_required: NO_RIGHT,
  invalid_token: NO_RIGHT,
  invalid_credentials: 'The username or the password is wrong. Check both, and try again.',
  puzzle_not_found: 'There is no such puzzle. Puzzles are found when a finished game is reviewed.',
  account_not_found: 'Nobody has that username, or the account was deleted. Check the spelling.',
  username_taken: 'That username is taken. Choose another.',
  not_permitted: NO_RIGHT,
  origin_not_allowed:
    'This server does not let this site play. Use the server’s own page, or ask whoever runs it.',
  game_not_found:
    'Its link may be incomplete, or the game was deleted. Check the link, or start a new game.',
  study_not_found: 'Its link may be incomplete, or the study was deleted. Check the link.',
  node_not_found: 'The study does not have this line. It may have been deleted.',
  not_found: MISMATCH,
  method_not_allowed: MISMATCH,
  game_over: FINISHED,
  game_not_finished: 'A game can be reviewed once it has ended.',
  not_your_turn: 'Wait for your opponent to play.',
  version_conflict: 'Nothing was played. Look at the board, and choose again.',
  action_not_allowed: 'The game does not allow that at this point.',
  payload_too_large: 'That is more than the server takes at once. Send it in smaller parts.',
  out_of_bounds: ({ point, size }) =>
    `${point ?? 'The point'} is outside the ${size ? `${size}×${size} ` : ''}board.`,
  occupied: ({ point }) => `${point ?? 'The point'} already holds a stone.`,
  forbidden_move: ({ point, reason }) =>
    `${point ?? 'The point'} is forbidden to Black${reason && reason in SHAPES ? `: it makes ${SHAPES[reason]}` : ''}.`,
  outside_zone: ({ zone }) =>
    `This stone must go ${zone ? describeZone(zone) : 'where the opening allows'}.`,
  symmetric_offer: 'Two of the offers give the same position.',
  idempotency_key_reused: 'The server took this for something sent earlier. Try again.',
  unreadable_record: 'No game could be read from it. Save it again as SGF, and open that.',
  unrepresentable: OTHER_FORMAT,
  rate_limited: slowDown,
  unavailable: BUSY,
  internal: 'Try again. If it keeps happening, tell whoever runs the server.',
};

const kinds: Refusals['kinds'] = {
  ...unreadable,
  ...tournamentKinds,
  not_unicode: GARBLED,
  not_json: GARBLED,
  not_http: GARBLED,
  content_encoding: GARBLED,
  undecodable: GARBLED,
  invalid_field: codes.invalid_request,
  version_ahead: 'The server has an earlier state of this game than the page. Reload the page.',
  too_slow: 'The connection was too slow. Check it, and try again.',
  seat_token:
    'This browser has no seat in this game. Play from the browser that started or joined it. In a tournament, ask the arbiter for a new link.',
  api_key: 'This needs the server’s key. Ask whoever runs the server for it, and try again.',
  account_token: ({ code }) =>
    code === 'invalid_token'
      ? 'Your sign-in has expired, or was ended from another device. Sign in again to go on with your games.'
      : 'This needs an account. Sign in, and try again.',
  no_seat: 'Your account has no seat in this game. You can watch it, or start another.',
  seat_reserved: 'This seat is kept for someone else. You can start a game of your own.',
  outside_rating_range: 'This game is for players with a different rating. Choose another game.',
  others_accounts: 'You can only start a game in which you play yourself.',
  study_token:
    'This browser cannot change this study. Use the one that made it, or sign in as its owner.',
  others_study: 'This study is not your account’s. You can read it, but not change it.',
  study_full: 'This study cannot hold more moves. Delete a branch, or start another study.',
  sign_up_closed: 'This server takes no new accounts. Ask whoever runs it for one.',
  tokens_required: 'This server no longer allows this kind of game. Start a new one.',
  token: 'That device is signed out already.',
  rematch: 'No rematch is on offer any more. You can offer one yourself.',
  own_game: 'You have the other seat in this game. Wait for an opponent.',
  never_started: 'This game never started, so it has no rematch. Start a new one.',
  imported_game: 'An imported game has no rematch. Start a new one.',
  wrong_passwords: (facts) =>
    `There have been too many wrong passwords for this username. ${slowDown(facts)}`,
  failed_sign_ins: (facts) => `Too many sign-ins from your network have failed. ${slowDown(facts)}`,
  sign_ups: (facts) => `Too many accounts have been made from your network. ${slowDown(facts)}`,
  passwords_waiting:
    'Too many people on your network are signing in at once. Try again in a moment.',
  identity_provider:
    'The service that checks your sign-in cannot be reached. Try again in a moment.',
  rating_pending: 'The new ratings are not ready yet. Reload the page in a moment.',
  admin_token: 'Only whoever runs the server can do that.',
  no_admin_token:
    'Only an admin can do that, and this server has none. Whoever runs it can set one up.',
  other_seat: 'You can only play for your own side.',
  computer_seat: 'The computer plays that side by itself.',
  hint_in_token_game: 'There are no hints while two people play. Review the game afterwards.',
  route: MISMATCH,
  position: 'The game does not have that move. It may have been taken back.',
  game_finished: FINISHED,
  position_decided: 'This position is already decided. Go back to an earlier move.',
  waiting_for_opponent: 'The game starts when an opponent joins.',
  seats_taken: 'Someone else took the seat first. You can watch this game, or start another.',
  too_late_to_abort: 'The game has gone too far to be called off. Resign, or offer a draw.',
  time_not_up: 'Nobody has run out of time yet.',
  not_due: 'Another step comes first. Follow the instruction by the board.',
  declared_count: ({ limit }) =>
    `Declare ${limit ? `from 1 to ${limit} fifth moves` : 'one of the numbers shown'}.`,
  offer_count: ({ turn }) =>
    `Mark exactly ${turn?.count ? count(turn.count, 'fifth move') : 'as many fifth moves as are due'}.`,
  not_offered: ({ point }) =>
    `${point ?? 'That point'} was not offered. Select one of the numbered stones.`,
  no_draw_offer: 'There is no draw offer to answer any more.',
  no_takebacks: 'This game was started without takebacks.',
  no_undo_request: 'There is no takeback request to answer any more.',
  answer_undo_first: 'Your opponent asked for a takeback first. Accept or decline it.',
  nothing_to_undo: 'You have no move that can be taken back.',
  no_time_to_undo:
    'A takeback also takes back the added seconds, and that would leave a clock empty.',
  already_asked: 'You have asked already. Wait for the answer.',
  asked_this_move: 'You can ask again after the next move.',
  too_many_events: 'This game has had too many offers and takebacks. Play on, or resign.',
  same_point: ({ points }) => `${points?.[0] ?? 'One point'} is offered twice.`,
  symmetric_points: ({ points }) =>
    `${points?.join(' and ') ?? 'Two offers'} give the same position, turned or mirrored.`,
  body: ({ limit }) =>
    `The server takes ${limit ? `at most ${describeBytes(limit)}` : 'less than that'} at once. Split the file into smaller ones.`,
  headers:
    'The browser sent more than the server takes. Use a shorter link or search, or clear this site’s cookies.',
  games: ({ limit }) =>
    `The file has ${limit ? `over ${limit}` : 'too many'} games. Split it into smaller files.`,
  trees: ({ limit }) =>
    `The file has ${limit ? `over ${limit}` : 'too many'} trees. Split it into smaller files.`,
  nodes: ({ limit }) => `That is more moves than a study can hold${limit ? ` (${limit})` : ''}.`,
  comment: ({ limit }) =>
    `A comment in the file is ${limit ? `over ${limit} characters long` : 'too long'}. Shorten it.`,
  has_start:
    'That format holds only studies that start on an empty board with Black to move. Save the study as SGF.',
  has_pass: 'That format cannot hold a pass. Save the game as SGF.',
  misread: OTHER_FORMAT,
  requests: slowDown,
  streams: 'Too many games are open from your network. Close some tabs.',
  database: 'The server cannot reach its stored games. Try again in a moment.',
  writes_failing: 'The server cannot save anything at the moment. Try again later.',
  overloaded: BUSY,
  stopping: 'The server is shutting down or restarting. Try again in a moment.',
  page_not_built: 'The server is not fully installed. Tell whoever runs it.',
};

export const refusals: Refusals = {
  headlines: {
    ...tournamentHeadlines,
    occupied: 'That point is taken',
    forbidden_move: 'That point is forbidden',
    outside_zone: 'That point is out of the zone',
    out_of_bounds: 'That point is off the board',
    symmetric_offer: 'Two of those offers are symmetric',
    not_your_turn: 'It is not your turn',
    action_not_allowed: 'That is not allowed now',
    version_conflict: 'The game has just changed',
    game_over: 'The game is over',
    game_not_finished: 'The game is not over yet',
    game_not_found: 'There is no such game',
    account_not_found: 'There is no such player',
    account_token: 'You are signed out',
    unreadable_record: 'That file cannot be read',
    payload_too_large: 'That is too large',
    rate_limited: 'Too many requests',
    unavailable: 'The server cannot do that now',
    internal: 'The server made an error',
  },
  refused: 'The server refused',
  codes,
  kinds,
  unknown: 'The server gave a reason that this page does not know. Reload the page, and try again.',
  fields: {
    clock: 'A custom clock needs minutes for each side, seconds a move, or both.',
    time: 'That clock cannot be set. Keep each time between a second and a year.',
    name: 'That name is too long, or has a character that cannot be stored. Shorten or retype it.',
    title:
      'That title is too long, or has a character that cannot be stored. Shorten or retype it.',
    opening:
      'That opening does not go with these rules or this engine. Choose the Free opening, or change them.',
    size: 'That board size does not go with these rules and this opening. Choose another.',
    rules: 'This server does not play those rules. Reload the page, and choose again.',
    engine: 'This server does not have that engine or level. Reload the page, and choose again.',
    username: 'That cannot be a username. Check its length, and use only letters, digits, _ and -.',
    password: 'That password is too short or too long, or has a character that cannot be stored.',
    challenged: 'You cannot challenge that name. Enter the username of another player.',
    record: 'That is not an imported game. Import its record under Games, and use that link.',
    seating: 'Each entrant can have one seat, and none if absent or withdrawn. Check the boards.',
    list: 'The list cannot go on from here. Reload the page.',
  },
  chooseAnother: 'Choose another point.',
  record,
  mishaps: {
    network: ['The server cannot be reached', 'Check your connection, and try again.'],
    gateway: [
      'The server cannot be reached',
      'Something else answered in its place. It may be restarting, so try again in a moment.',
    ],
    bug: ['Something went wrong on this page', 'Reload the page, and try again.'],
  },
};
