/** The operator's `ADMIN_TOKEN`. It can delete anything on the server, so the page asks each time and never stores it. */
import { isRefusal } from './request';
import { requestWith, type RequestWithSecret } from './secret-request';
import { bearer } from './session';

/** The first try has no token, so that a server without one can say so before anyone types. */
export const requestAsAdmin: RequestWithSecret = requestWith({
  name: 'adminToken',
  headersWith: (token) => bearer(token ?? undefined),
  isWantedBy: (error) => isRefusal(error, 'token_required') || isRefusal(error, 'invalid_token'),
});
