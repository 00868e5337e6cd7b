/** Short names for the types that are generated from openapi.yaml. */
import type { components } from '../generated/api';

type Schemas = components['schemas'];

export type Account = Schemas['Account'];
export type AccountStreamMessage = Schemas['AccountStreamMessage'];
export type Action = Schemas['Action'];
export type AnytimeAction = Schemas['AnytimeAction'];
export type Catalogue = Schemas['Catalogue'];
export type Clock = Schemas['Clock'];
export type Color = Schemas['Color'];
export type DryRunReport = Schemas['DryRunReport'];
export type FailedImport = Schemas['FailedImport'];
export type Game = Schemas['Game'];
export type GameEvent = Schemas['GameEvent'];
export type GameRatings = Schemas['GameRatings'];
export type GameSummary = Schemas['GameSummary'];
export type GamesStreamMessage = Schemas['GamesStreamMessage'];
export type Hint = Schemas['Hint'];
export type ImportReport = Schemas['ImportReport'];
export type Leaderboard = Schemas['Leaderboard'];
export type NewClock = Schemas['NewClock'];
export type NewGame = Schemas['NewGame'];
export type NewPairing = Schemas['NewPairing'];
export type NewPlayer = Schemas['NewPlayer'];
export type Opening = Schemas['Opening'];
export type Problem = Schemas['Problem'];
export type Puzzle = Schemas['Puzzle'];
export type PuzzleVerdict = Schemas['PuzzleVerdict'];
export type Rating = Schemas['Rating'];
export type RatingHistory = Schemas['RatingHistory'];
export type Result = Schemas['Result'];
export type Review = Schemas['Review'];
export type Rules = Schemas['Rules'];
export type Seat = Schemas['Seat'];
export type SignedIn = Schemas['SignedIn'];
export type PairingsMessage = Schemas['PairingsMessage'];
export type TournamentStreamMessage = Schemas['TournamentStreamMessage'];
export type Turn = Schemas['Turn'];
export type Zone = Schemas['Zone'];

export type Forbidden = NonNullable<Game['forbidden']>[number];
export type ImportWarning = ImportReport['imported'][number]['warnings'][number];
export type ReviewedMove = Review['moves'][number];

export interface GamePage {
  readonly games: GameSummary[];
  readonly nextCursor: string | null;
}

export const SEATS: readonly Seat[] = ['player1', 'player2'];
export const COLORS: readonly Color[] = ['black', 'white'];

export const otherSeat = (seat: Seat): Seat => (seat === 'player1' ? 'player2' : 'player1');
export const otherColor = (color: Color): Color => (color === 'black' ? 'white' : 'black');

export const vacantSeat = ({ players }: GameSummary): Seat | undefined =>
  SEATS.find((seat) => players[seat].vacant);

/** The vacant seat of a challenge or a rematch, which only one person may take. */
export function reservedSeat(game: GameSummary): Seat | undefined {
  const seat = vacantSeat(game);
  return seat && (game.players[seat].account ?? game.rematchOf) ? seat : undefined;
}

export const isSeeking = (game: GameSummary): boolean => game.paired && game.status === 'waiting';

export const seatOf = ({ players }: GameSummary, color: Color): Seat =>
  players.player1.color === color ? 'player1' : 'player2';
