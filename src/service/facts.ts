/** The names and limits that the HTTP room publishes, from the rooms that it may not import. */
export { JUDGEMENTS } from '../engine/review/verdicts';
export { DEFAULT_LEVEL, LEVELS, MAX_SEARCH_MS } from '../players/levels';
export { QUEUE_LIMITS } from '../players/pool';
export { MAX_JSON_NESTING } from '../records/codecs/json-syntax';
export { MAX_XML_NESTING } from '../records/codecs/rif-syntax';
export { MAX_SGF_NESTING } from '../records/codecs/sgf-syntax';
export { EXPORT_FORMATS, FORMATS, WARNINGS } from '../records/record';
export { MAX_QUEUED_WRITES } from '../store/write-queue';
