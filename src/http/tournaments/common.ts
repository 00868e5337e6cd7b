/** What the tournament routes have in common. */
import type { Request, Response } from 'express';
import type { z } from 'zod';
import type { ChangeRequest } from '../../service/tournaments/ledger';
import type { Tournament } from '../../tournament/tournament';
import type { CallerOf } from '../credentials';
import { matchedVersions } from '../games/play-schemas';
import { CachedHeaders } from '../games/query-schemas';
import { JSON_TYPE, sendWithEtag } from '../games/send-game';
import type { Call } from '../route';
import { ChangeHeaders } from './request-schemas';

export const READ = {
  method: 'get',
  tag: 'Tournaments',
  credential: 'none',
  headers: CachedHeaders,
} as const;

export const CHANGE = {
  tag: 'Tournaments',
  credential: 'tournamentToken',
  headers: ChangeHeaders,
} as const;

export const CHANGE_PROBLEMS = ['not_permitted', 'version_conflict'] as const;

type ChangeCall = Call<
  unknown,
  unknown,
  z.infer<typeof ChangeHeaders>,
  CallerOf<'tournamentToken'>
>;

export const changeOf = ({ req, headers, caller }: ChangeCall): ChangeRequest => ({
  id: req.params.id,
  bearer: caller,
  ifMatch: matchedVersions(headers['if-match']),
});

export const etagOf = ({ version }: Tournament): string => `"${version}"`;

export const sendRead = (
  { req, res }: { req: Request; res: Response },
  tournament: Tournament,
  makeJson: () => string,
): void => sendWithEtag(req, res, etagOf(tournament), JSON_TYPE, makeJson);
