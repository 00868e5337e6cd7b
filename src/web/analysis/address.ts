/** Keeps the address in step with the board, without building the screen again. */
import { drawHeader } from '../header';

/** With `isNewEntry`, Back returns to what the address was. */
export function writeAddress(place: string, isNewEntry = false): void {
  if (location.hash === place) return;
  try {
    if (isNewEntry) history.pushState(null, '', place);
    else history.replaceState(history.state, '', place);
  } catch {
    // Safari refuses many changes in quick succession. The next step puts the address right.
  }
  // Its link for signing in leads back to this address.
  drawHeader();
}
