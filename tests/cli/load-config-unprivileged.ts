/**
 * Loads the settings as an ordinary user, because file permissions do not apply to root. The code
 * is imported first, since that user may not be allowed to read the project.
 */
import { loadConfig } from '../../src/cli/config';
import { Failure } from '../../src/cli/failure';

const NOBODY = 65534;

if (process.getuid() === 0) process.setuid(NOBODY);
try {
  loadConfig();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.log(error.message);
}
