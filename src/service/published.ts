/** Names and limits that the API publishes. They are passed on here because `http/` may not import the folders that define them. */
export { WIN_KINDS } from '../engine/puzzles/prover';
export { JUDGEMENTS } from '../engine/review/verdicts';
export { DEFAULT_LEVEL, LEVELS, MAX_SEARCH_MS } from '../players/levels';
export { QUEUE_LIMITS } from '../players/pool';
export { MAX_JSON_NESTING } from '../records/codecs/json-syntax';
export { MAX_XML_NESTING } from '../records/codecs/rif-syntax';
export { MAX_SGF_NESTING } from '../records/codecs/sgf-syntax';
export { type Collection, COLLECTION_FORMATS } from '../records/collection';
export { EXPORT_FORMATS, FORMATS, WARNINGS } from '../records/record';
export {
  MAX_STUDY_NESTING,
  MAX_TREES_PER_FILE,
  STUDY_FORMATS,
  STUDY_WARNINGS,
} from '../records/studies/study-file';
export { MAX_QUEUED_WRITES } from '../store/database/write-queue';
export { SORTS } from '../store/games/places';
export { MAX_EXPLORER_MOVES } from '../store/explorer/rows';
export { isEncodingName } from '../records/encoding';
export { MAX_TOKENS_PER_ACCOUNT } from '../store/accounts/token-store';
export { PROVISIONAL_DEVIATION } from '../rating/rating';
