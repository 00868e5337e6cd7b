/** Finds settings that are valid but probably not what their author meant. */
import type { EnvFile } from './env-file';

/** What follows when each secret has no value. */
const WITHOUT_SECRET: Record<string, string> = {
  API_KEY: 'no request needs a key',
  ADMIN_TOKEN: 'anyone can read /metrics and nobody can delete a game',
};

/** The settings that hold free text, in which a variable's name would pass as a valid value. */
const FREE_TEXT = ['API_KEY', 'ADMIN_TOKEN', 'DATABASE_URL', 'OIDC_AUDIENCE'];

/**
 * Matches `${NAME}` and `$(command)` anywhere. `$NAME` must be the whole value or a whole part of a
 * URL, so that a password such as `pa$word` gets no warning.
 */
const UNEXPANDED = /\$\{[^{}]+\}|\$\([^()]+\)|(?:^|[:/@=])\$[a-z_]\w*(?:$|[:/@?&])/i;

/** The warning about one setting, if it needs one. It never repeats the value, which may be secret. */
export function warningAbout(
  name: string,
  env: Readonly<Record<string, string | undefined>>,
  file: EnvFile,
): string | null {
  const inEnvironment = env[name]?.trim();
  const inFile = file.variables[name]?.trim();
  const value = inEnvironment || inFile;
  const isSecret = name in WITHOUT_SECRET;

  if (!value) {
    const effect = WITHOUT_SECRET[name] ?? 'its default applies';
    if (file.emptied.includes(name))
      return `${name} is set in .env and emptied by a later line, so ${effect}.`;
    if (!isSecret || (inEnvironment ?? inFile) === undefined) return null;
    return `${name} is empty in ${inFile === '' ? '.env' : 'the environment'}, so ${effect}.`;
  }
  if (FREE_TEXT.includes(name) && UNEXPANDED.test(value)) {
    const place = inEnvironment ? 'the environment' : '.env';
    return `${name} in ${place} seems to refer to a variable with $. Nothing is expanded, so the text is used exactly as written.`;
  }
  if (isSecret && inEnvironment === '')
    return `${name} is empty in the environment, so the value in .env applies.`;
  return null;
}
