/** The parts of the forms that take a password. */
import { readCatalogue } from '../api/reading';
import { type Child, html, setText } from '../dom';
import { checkbox, field, form, input } from '../fields';
import { explain } from '../notices';
import { t } from '../text/language';

/** A refusal stays beside the fields until the next try. `send` may give a complaint of its own. */
export function accountForm(
  action: string,
  send: () => Promise<string | void>,
  signal: AbortSignal,
  ...fields: Child[]
): HTMLFormElement {
  const refusal = html('p', { class: 'wrong', role: 'alert' });
  async function submit(): Promise<void> {
    setText(refusal, '');
    const complaint = await send().catch((error) => !signal.aborted && explain(error)[1]);
    setText(refusal, complaint || '');
  }
  return form(submit, ...fields, refusal, html('button', { class: 'primary large' }, action));
}

/** The names and `autocomplete` let a password manager fill the fields in, and save them. */
export const usernameInput = (more: Record<string, string | boolean> = {}): HTMLInputElement =>
  input({
    id: 'username',
    name: 'username',
    autocomplete: 'username',
    autocapitalize: 'none',
    spellcheck: 'false',
    required: true,
    ...more,
  });

export const passwordInput = (kind: 'current-password' | 'new-password'): HTMLInputElement =>
  input({ id: kind, name: kind, type: 'password', autocomplete: kind, required: true });

/** Only the operator can reset a mistyped password, so the visitor may look at what they typed. */
export async function newPasswordField(
  label: string,
  password: HTMLInputElement,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const { limits } = await readCatalogue(signal);
  password.minLength = limits.minPasswordLength;
  const reveal = (isShown: boolean): void => void (password.type = isShown ? 'text' : 'password');
  return html(
    'div',
    {},
    field(label, password, t.account.passwordRule(limits.minPasswordLength, limits.passwordLength)),
    checkbox('show-password', t.account.showPassword, false, reveal),
  );
}
