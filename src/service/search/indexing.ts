import type { Store } from '../../store/store';
import { Chore } from '../jobs/chore';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';

/** Searches read the texts that are not indexed yet one by one, so this bounds only their speed. */
export const INDEXING_MS = 1500;

/** Indexes new texts, and the games that an earlier release stored. */
export function indexingChore({ search }: Store, time: Time, log: ThrottledLog): Chore {
  const step = async (): Promise<boolean> => {
    const hadOldGames = await search.addOldGames((gameKey, err) =>
      log.warn({ err, gameKey }, 'left a damaged game out of searches', 'error'),
    );
    return (await search.indexPendingTexts()) || hadOldGames;
  };
  return new Chore('index games for searches', INDEXING_MS, step, time, log);
}
