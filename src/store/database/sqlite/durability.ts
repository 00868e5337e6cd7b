/**
 * For every connection that writes. Under WAL, `synchronous` defaults to `NORMAL`, which can lose a
 * commit in a power cut. So can macOS without `fullfsync`, since its plain fsync leaves the data in
 * the drive's cache.
 */
export const SYNC_EVERY_COMMIT =
  'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON';
