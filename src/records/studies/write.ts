/** The formats in which a study is exported. */
import { sgf } from '../codecs/sgf';
import { checkFitsRenLib, RenLibWriter } from './renlib-writer';
import { SgfWriter } from './sgf-writer';
import type { StudyFormat, StudyOutline, StudyWriter } from './study-file';

interface StudyCodec {
  readonly mediaType: string;
  /** How the writer's strings become bytes. */
  readonly encoding: BufferEncoding;
  /** Refuses a study that the format cannot hold. It needs no tree, so it can come before one is loaded. */
  readonly check?: (study: Omit<StudyOutline, 'tree'>) => void;
  readonly Writer: new (study: StudyOutline) => StudyWriter;
}

export const STUDY_CODECS: Readonly<Record<StudyFormat, StudyCodec>> = {
  sgf: { mediaType: `${sgf.mediaType}; charset=utf-8`, encoding: 'utf8', Writer: SgfWriter },
  lib: {
    mediaType: 'application/octet-stream',
    encoding: 'latin1',
    check: checkFitsRenLib,
    Writer: RenLibWriter,
  },
};
