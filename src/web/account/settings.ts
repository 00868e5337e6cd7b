/** Changing the password, and deleting the account. */
import { changePassword, deleteAccount } from '../api/accounts';
import { isRefusal } from '../api/request';
import { session } from '../api/session';
import { button, html } from '../dom';
import { field } from '../fields';
import { confirm, notify, report } from '../notices';
import { goTo, places } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { accountForm, newPasswordField, passwordInput, usernameInput } from './form';
import { forAccounts } from './sign-in';

export const settingsScreen = forAccounts(async (signal) => {
  const username = session?.username ?? '';
  return html(
    'div',
    { class: 'stack narrow' },
    html(
      'section',
      { class: 'card' },
      html('h1', {}, t.account.changePassword),
      await passwordForm(username, signal),
    ),
    html(
      'section',
      { class: 'card stack' },
      html('h2', {}, t.account.remove),
      html('p', { class: 'quiet' }, t.account.removal),
      button(t.account.remove, () => remove(username, signal).catch(report), { class: 'danger' }),
    ),
  );
});

async function passwordForm(username: string, signal: AbortSignal): Promise<HTMLElement> {
  const [current, password] = [passwordInput('current-password'), passwordInput('new-password')];
  async function send(): Promise<string | void> {
    try {
      await changePassword({ current: current.value, password: password.value }, signal);
    } catch (error) {
      if (isRefusal(error, 'invalid_credentials')) return t.account.wrongCurrent;
      throw error;
    }
    current.value = password.value = '';
    notify(t.account.passwordChanged);
  }
  return accountForm(
    t.account.changePassword,
    send,
    signal,
    // It tells a password manager which entry to update.
    usernameInput({ value: username, hidden: true }),
    field(t.account.currentPassword, current),
    await newPasswordField(t.account.newPassword, password, signal),
  );
}

async function remove(username: string, signal: AbortSignal): Promise<void> {
  if (
    !(await confirm(t.account.confirmRemoval(isolate(username)), t.account.removeForGood, signal))
  )
    return;
  await deleteAccount();
  goTo(places.home);
  notify(t.account.removed);
}
