/** Signing in and signing up. Both lead on to the place that the visitor came from. */
import { type Credentials, signIn, signUp } from '../api/accounts';
import { readCatalogue } from '../api/reading';
import { revokedAccount, session } from '../api/session';
import { type Child, html } from '../dom';
import { field } from '../fields';
import { places, redirect, type Screen } from '../places';
import { t } from '../text/language';
import { accountForm, newPasswordField, passwordInput, usernameInput } from './form';

/** A screen is built afresh when the visitor signs in, which is how they move on from these. */
const forGuests =
  (screen: Screen): Screen =>
  (signal, next) =>
    session ? redirect(next.startsWith('#/') ? next : places.home) : screen(signal, next);

export const forAccounts =
  (screen: Screen): Screen =>
  (signal, id) =>
    session ? screen(signal, id) : redirect(places.signIn(location.hash));

const card = (title: string, ...children: Child[]): HTMLElement =>
  html('section', { class: 'card stack narrow' }, html('h1', {}, title), ...children);

const credentialsIn = (username: HTMLInputElement, password: HTMLInputElement): Credentials => ({
  username: username.value.trim(),
  password: password.value,
});

export const signInScreen = forGuests(async (signal, next) => {
  const catalogue = await readCatalogue(signal);
  const username = usernameInput({ value: revokedAccount() ?? '' });
  const password = passwordInput('current-password');
  return card(
    t.account.signIn,
    accountForm(
      t.account.signIn,
      () => signIn(credentialsIn(username, password), signal),
      signal,
      field(t.account.username, username),
      field(t.account.password, password, t.account.forgotten),
    ),
    catalogue.signUp && html('a', { href: places.signUp(next) }, t.account.toSignUp),
  );
});

export const signUpScreen = forGuests(async (signal, next) => {
  const { signUp: isOpen, limits } = await readCatalogue(signal);
  if (!isOpen) return redirect(places.signIn(next));
  const [username, password] = [usernameInput(), passwordInput('new-password')];
  const usernameRule = t.account.usernameRule(limits.minUsernameLength, limits.usernameLength);
  return card(
    t.account.signUp,
    html('p', { class: 'quiet' }, t.account.benefits),
    accountForm(
      t.account.signUp,
      () => signUp(credentialsIn(username, password), signal),
      signal,
      field(t.account.username, username, usernameRule),
      await newPasswordField(t.account.password, password, signal),
    ),
    html('a', { href: places.signIn(next) }, t.account.toSignIn),
  );
});
