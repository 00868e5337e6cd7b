/** The server's time, since the device's own may be wrong. */

let serverAheadMs = 0;

export function noteServerTime(epochMs: number): void {
  serverAheadMs = epochMs - Date.now();
}

export const serverNow = (): number => Date.now() + serverAheadMs;
