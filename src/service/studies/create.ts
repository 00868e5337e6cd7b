/** Creating studies: empty, from a game, or from whole trees. */
import { orThrow } from '../../errors/refusal';
import type { Store } from '../../store/store';
import type { NewNode, NewStudy } from '../../store/studies/new-studies';
import { positionAfter, startingBoard } from '../../study/position';
import { EMPTY_START, type Setup, type Study, type StudySettings } from '../../study/study';
import type { GameQueries } from '../games/queries';
import type { Creator } from '../games/seat-accounts';
import { defaultVisibility, type ServerPolicy } from '../games/visibility';
import { issueToken, newGameId } from '../secrets';
import type { Time } from '../time';

interface Heading {
  readonly title: string;
  readonly visibility?: StudySettings['visibility'];
}

export interface StudyRequest extends Heading, Setup {
  /** They are trusted to form a tree of legal moves, with notes within the limits. */
  readonly nodes?: Iterable<NewNode>;
}

export interface CreatedStudy extends Study {
  /** It is shown once, and only its hash is kept. */
  readonly token: string;
}

export class NewStudies {
  constructor(
    private readonly store: Store,
    private readonly games: GameQueries,
    private readonly time: Time,
    private readonly policy: ServerPolicy,
  ) {}

  /** Nobody sees any of the studies until all are stored. */
  async createAll(requests: readonly StudyRequest[], creator: Creator): Promise<CreatedStudy[]> {
    const tokens: string[] = [];
    const stored = await this.store.studies.insert(
      this.prepare(requests, creator, tokens),
      this.time.now(),
    );
    return stored.map(({ study }, index) => ({ ...study, token: tokens[index] }));
  }

  async create(request: StudyRequest, creator: Creator): Promise<CreatedStudy> {
    return (await this.createAll([request], creator))[0];
  }

  /** The game's moves as they stand are the main line. An unlisted game is not listed by accident. */
  async fromGame(
    gameId: string,
    { title, visibility }: Heading,
    creator: Creator,
  ): Promise<CreatedStudy> {
    const { settings, moves } = await this.games.game(gameId);
    const setup = { rules: settings.rules, size: settings.size, start: EMPTY_START };
    const { path } = orThrow(
      positionAfter(
        setup,
        moves.map(({ point }) => point),
      ),
    );
    const nodes = path.map((move, parent) => ({
      number: parent + 1,
      parent,
      move,
      nodeCount: path.length - parent,
    }));
    if (settings.visibility === 'unlisted') visibility ??= 'unlisted';
    return this.create({ ...setup, title, visibility, nodes }, creator);
  }

  /** It is lazy, so that the work for a file of many studies is spread between the store's batches. */
  private *prepare(
    requests: readonly StudyRequest[],
    { account }: Creator,
    tokens: string[],
  ): Generator<NewStudy> {
    for (const { visibility, nodes = [], ...request } of requests) {
      orThrow(startingBoard(request));
      const { token, hash } = issueToken(undefined);
      tokens.push(token);
      yield {
        ...request,
        id: newGameId(),
        visibility: visibility ?? defaultVisibility(this.policy, 'open'),
        owner: account ?? null,
        tokenHash: hash,
        nodes,
      };
    }
  }
}
