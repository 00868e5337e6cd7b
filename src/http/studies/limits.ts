import { MAX_STUDY_NESTING, MAX_TREES_PER_FILE } from '../../service/published';
import { MAX_STUDY_EXPORTS_AT_ONCE } from '../../service/studies/exports';
import { MAX_STUDY_FILE_BYTES } from '../../service/studies/imports';
import {
  MAX_COMMENT_LENGTH,
  MAX_DEPTH,
  MAX_LABEL_LENGTH,
  MAX_NODES,
  MAX_TITLE_LENGTH,
} from '../../study/limits';

/** Room for the longest comment and a label on every point, all in emoji sent as `\u` escapes. */
export const MAX_NODE_BODY_BYTES = 640 * 1024;

/** The studies' part of the limits in `GET /rules`. */
export const STUDY_LIMITS = {
  studyNodes: MAX_NODES,
  studyDepth: MAX_DEPTH,
  studyTitleLength: MAX_TITLE_LENGTH,
  studyCommentLength: MAX_COMMENT_LENGTH,
  studyLabelLength: MAX_LABEL_LENGTH,
  studyNodeBodyBytes: MAX_NODE_BODY_BYTES,
  studyImportBytes: MAX_STUDY_FILE_BYTES,
  studyImportTrees: MAX_TREES_PER_FILE,
  studyImportNesting: MAX_STUDY_NESTING,
  studyExportsAtOnce: MAX_STUDY_EXPORTS_AT_ONCE,
};
