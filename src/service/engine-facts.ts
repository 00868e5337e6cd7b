/** What the HTTP room may know of the computer player. */
export { DEFAULT_LEVEL, LEVELS, MAX_SEARCH_MS } from '../players/levels';
export { QUEUE_LIMITS } from '../players/pool';
export { JUDGEMENTS } from '../engine/review/verdicts';
