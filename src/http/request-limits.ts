export const MAX_BODY_BYTES = 64 * 1024;
/** How long a request's headers, and the whole of it, may take to arrive. */
export const HEADERS_TIMEOUT_MS = 15_000;
export const REQUEST_TIMEOUT_MS = 120_000;
