/** The form for a new game. Its menus come from `GET /rules`. */
import { findOpponent } from '../api/opponents';
import { session } from '../api/session';
import type { Catalogue } from '../api/types';
import { createGame } from '../api/writing';
import { fill, html, setText } from '../dom';
import { checkbox, field, form, input, type Option, row, segments, select } from '../fields';
import { ownGames } from '../live/own-games';
import { report } from '../notices';
import { goTo, places } from '../places';
import { t, wordFor } from '../text/language';
import {
  type Choices,
  type Keys,
  loadChoices,
  pairingOf,
  requestOf,
  saveChoices,
  scopeOf,
} from './choices';
import { formatFields } from './format-fields';

export class NewGameForm {
  readonly element: HTMLElement;
  private readonly choices = loadChoices();
  private readonly startButton = html('button', { class: 'primary large' });
  private readonly listing = this.flag('listed');
  /** The username of the friend to challenge. It is not kept for the next game. */
  private challenged: string;

  /** With an `opponent`, the form is for a challenge to that account alone. */
  constructor(
    private readonly catalogue: Catalogue,
    private readonly signal: AbortSignal,
    private readonly opponent = '',
  ) {
    this.challenged = opponent;
    if (opponent) this.choices.mode = 'friend';
    this.element = form(() => this.start().catch(report));
    this.draw();
  }

  private async start(): Promise<void> {
    const { choices, catalogue, challenged, signal } = this;
    const isPairing = scopeOf(choices, catalogue).mode === 'anyone';
    const game = await (isPairing
      ? findOpponent(pairingOf(choices, catalogue), signal)
      : createGame(requestOf(choices, catalogue, challenged), signal));
    if (isPairing) ownGames.ofAccount.stopSeekingFor(game);
    goTo(places.game(game.id));
  }

  private set(change: Partial<Choices>): void {
    saveChoices(Object.assign(this.choices, change));
  }

  /** For a choice that changes which other fields there are. */
  private reshape(change: Partial<Choices>): void {
    this.set(change);
    this.draw();
  }

  private draw(): void {
    const { mode, rules, canBeRated, rated } = scopeOf(this.choices, this.catalogue);
    const { anyone: _, ...guestModes } = t.home.modes;
    const modes = (session ? t.home.modes : guestModes) as typeof t.home.modes;
    const isPairing = mode === 'anyone';
    this.drawStart();
    fill(
      this.element,
      !this.opponent &&
        segments('mode', t.home.opponent, modes, mode, (mode) => this.reshape({ mode })),
      mode === 'computer' && this.computerFields(),
      (mode === 'computer' || mode === 'friend') && this.playerFields(),
      ...formatFields(this.catalogue, {
        choices: this.choices,
        set: (change) => this.set(change),
        reshape: (change) => this.reshape(change),
      }),
      html(
        'div',
        {},
        canBeRated && checkbox('rated', t.home.rated, rated, (rated) => this.reshape({ rated })),
        !isPairing && !rated && this.flag('takebacks'),
        !isPairing && rules.hasForbiddenPoints && this.flag('forbiddenLoses'),
        mode === 'friend' && this.listing,
      ),
      this.startButton,
    );
  }

  /** The parts that change as a friend's name is typed, which must not redraw that field. */
  private drawStart(): void {
    const { mode } = scopeOf(this.choices, this.catalogue);
    const isChallenge = mode === 'friend' && this.challenged !== '';
    this.listing.hidden = isChallenge;
    setText(
      this.startButton,
      mode === 'anyone' ? t.home.seek : isChallenge ? t.home.challenge : t.home.start,
    );
  }

  private computerFields(): HTMLElement {
    const { levels, engines } = this.catalogue;
    const [label, note] = [html('span'), html('span')];
    const describe = (): void => {
      const { level } = this.choices;
      const summary = levels.find((each) => each.level === level)?.summary ?? '';
      setText(label, t.home.level(level));
      setText(note, wordFor(t.summaries, level, summary));
    };
    describe();
    const range = { type: 'range', min: levels[0].level, max: levels[levels.length - 1].level };
    const slider = input({ id: 'level', ...range, value: this.choices.level }, (level) => {
      this.set({ level: Number(level) });
      describe();
    });
    const options: Option<string>[] = [
      ['', t.home.builtIn],
      ...engines.map((name) => [name, name] as const),
    ];
    return row(
      field(label, slider, note),
      engines.length > 0 &&
        field(
          t.home.engine,
          select('engine', options, this.choices.engine, (engine) => this.set({ engine })),
        ),
    );
  }

  private playerFields(): HTMLElement {
    const { mode, side } = this.choices;
    return row(
      session ? mode === 'friend' && !this.opponent && this.challengedField() : this.nameField(),
      segments('side', t.home.side, t.home.sides, side, (side) => this.set({ side })),
    );
  }

  private nameField(): HTMLElement {
    const attributes = {
      id: 'name',
      value: this.choices.name,
      maxlength: this.catalogue.limits.nameLength,
    };
    return field(
      t.home.name,
      input(attributes, (name) => this.set({ name })),
    );
  }

  private challengedField(): HTMLElement {
    const attributes = {
      id: 'challenged',
      value: this.challenged,
      autocomplete: 'off',
      autocapitalize: 'none',
    };
    const control = input(attributes, (name) => {
      this.challenged = name.trim();
      this.drawStart();
    });
    return field(t.home.challenged, control, t.home.challengedNote);
  }

  private flag(key: Keys<boolean>): HTMLElement {
    return checkbox(key, t.home[key], this.choices[key], (isOn) => this.set({ [key]: isOn }));
  }
}
