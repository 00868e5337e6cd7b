/** The arbiter's buttons that pair the next round and take the latest back. */
import type { Arbiter } from '../api/arbiter';
import { isRefusal } from '../api/request';
import { keptOf } from '../api/tournament-memory';
import { button } from '../dom';
import { confirm } from '../notices';
import { type Part, part } from '../parts';
import { t } from '../text/language';
import { stepButton } from './controls';
import { isForfeit } from './describe';
import { pairByHand } from './hand-pairing';
import type { LiveTournament } from './live-tournament';
import { takesEntrants } from './own-entry';

export function roundButtons(
  live: LiveTournament,
  arbiter: Arbiter,
  onPairing: (round: number) => void,
): (Part | false)[] {
  const { id, status, round, system, entrants } = live.tournament;
  const words = t.tournaments.pairing;
  const number = round + 1;
  const isDue = status !== 'finished' && live.openBoards === 0 && entrants.length >= 2;
  const byHand = (reason?: string): Promise<void> =>
    pairByHand(live, arbiter, { number, reason, onPairing });

  const isListDone = async (): Promise<boolean> =>
    !keptOf(id).unsentNames?.trim() ||
    !takesEntrants(live.tournament) ||
    confirm(words.confirmUnsent(number), words.pair(number), live.signal);

  async function pair(): Promise<void> {
    if (!(await isListDone())) return;
    onPairing(number);
    try {
      await live.change(() => arbiter.pair({ number }));
    } catch (error) {
      if (!isRefusal(error, 'no_pairing')) throw error;
      void byHand(words.noPairing);
    }
  }

  const disabled = live.isEntering;
  return [
    isDue &&
      part(['pair', number, disabled], () =>
        stepButton(words.pair(number), pair, { class: 'primary', disabled }),
      ),
    isDue &&
      system === 'swiss' &&
      part(['by hand', number, disabled], () =>
        button(words.byHand, async () => (await isListDone()) && byHand(), { disabled }),
      ),
  ];
}

/** It is offered while the round may still be taken back. Only the server knows whether a game has a move. */
export function takeBackButton(live: LiveTournament): Part | false {
  const { arbiter, round, signal } = live;
  if (!arbiter || round?.number !== live.tournament.round) return false;
  if (round.boards.some(({ result }) => result && !isForfeit(result))) return false;
  const words = t.tournaments.pairing;
  const { number } = round;
  const takeBack = async (): Promise<unknown> =>
    (await confirm(words.confirmTakeBack(number), words.takeBack(number), signal)) &&
    live.change(() => arbiter.takeBack(number));
  return part(number, () => stepButton(words.takeBack(number), takeBack));
}
