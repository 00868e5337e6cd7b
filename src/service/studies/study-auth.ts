import { Refusal } from '../../errors/refusal';
import type { StoredStudy } from '../../store/studies/rows';
import type { Bearer } from '../games/seat-auth';
import { matchesToken } from '../secrets';

/** Throws unless the editor is the admin or the study's owner, or has its token. */
export function checkEditor({ study, tokenHash }: StoredStudy, editor: Bearer): void {
  const { isAdmin, account, token } = editor;
  if (isAdmin || account === study.owner) return;
  if (account !== undefined) {
    const detail = `${account} does not own this study. Send the study's token, or its owner's.`;
    throw new Refusal('not_permitted', detail, { kind: 'others_study' });
  }
  if (token === undefined) {
    const detail =
      "This needs the study's token, or its owner's. Send it as Authorization: Bearer <token>.";
    throw new Refusal('token_required', detail, { kind: 'study_token' });
  }
  if (!matchesToken(token, tokenHash)) {
    const detail = "This is not the study's token. Use the one that creating or importing it gave.";
    throw new Refusal('invalid_token', detail, { kind: 'study_token' });
  }
}
