/** The form for a new tournament. */
import { createTournament, type Tournament } from '../api/tournaments';
import type { Catalogue } from '../api/types';
import { fill, html } from '../dom';
import { checkbox, field, form, type Option, segments, select } from '../fields';
import { type Choices, loadChoices, requestOf, scopeOf } from '../home/choices';
import { formatFields } from '../home/format-fields';
import { report } from '../notices';
import { goTo, places } from '../places';
import { t } from '../text/language';
import { isOnlyOnThisComputer } from './links';
import { entryField, nameField, paceField, roundsField, type Settings } from './settings-fields';

const FIRST_MOVE_MINUTES = [1, 2, 5, 10, 15, 30, 60];

interface Plan extends Settings, Pick<Tournament, 'system' | 'venue' | 'visibility'> {
  cycles: number;
  firstMoveMs: number;
}

export class NewTournamentForm {
  readonly element: HTMLElement;
  private readonly plan: Plan = {
    name: '',
    system: 'swiss',
    rounds: 5,
    cycles: 1,
    firstMoveMs: 10 * 60_000,
    venue: 'online',
    entry: 'arbiter',
    nextRoundAfterMs: null,
    visibility: 'public',
  };
  /** It starts with a clock, without which one player who never comes holds up the round. */
  private readonly choices: Choices = {
    ...loadChoices(),
    mode: 'board',
    clock: 'rapid',
    rated: false,
    ofTournament: true,
  };

  constructor(
    private readonly catalogue: Catalogue,
    private readonly signal: AbortSignal,
  ) {
    this.element = form(() => this.create().catch(report));
    this.draw();
  }

  private async create(): Promise<void> {
    const { rounds, cycles, firstMoveMs, ...plan } = this.plan;
    const { rules, size, opening, onForbidden, clock, rated } = requestOf(
      this.choices,
      this.catalogue,
      '',
    );
    const length = plan.system === 'swiss' ? { rounds } : { cycles };
    const game = {
      rules,
      size,
      opening,
      onForbidden,
      rated,
      clock: clock && { ...clock, firstMoveMs },
    };
    goTo(places.tournament(await createTournament({ ...plan, ...length, game }, this.signal)));
  }

  private draw(): void {
    const { plan, choices, catalogue } = this;
    const { settings: words, systems, venues } = t.tournaments;
    const set = (change: Partial<Plan>): void => void Object.assign(plan, change);
    const choose = (change: Partial<Choices>): void => void Object.assign(choices, change);
    const redrawing =
      <Change>(apply: (change: Change) => void) =>
      (change: Change): void => {
        apply(change);
        this.draw();
      };
    const { rules, clock, rated } = scopeOf(choices, catalogue);
    const cycles = words.cycleCounts.map((label, index): Option<string> => [`${index + 1}`, label]);
    fill(
      this.element,
      nameField(plan, set),
      segments('venue', words.venue, venues, plan.venue, (venue) => {
        // Only games that the server referees can be rated.
        choose({ rated: false });
        redrawing(set)({ venue });
      }),
      segments('system', words.system, systems, plan.system, (system) =>
        redrawing(set)({ system }),
      ),
      plan.system === 'swiss'
        ? roundsField(plan, set, catalogue.limits.swissRounds)
        : field(
            words.cycles,
            select('cycles', cycles, `${plan.cycles}`, (text) => set({ cycles: Number(text) })),
          ),
      paceField(plan, set),
      ...formatFields(catalogue, { choices, set: choose, reshape: redrawing(choose) }),
      plan.venue === 'online' && clock !== 'none' && firstMoveField(plan, set),
      html(
        'div',
        {},
        plan.venue === 'online' &&
          rules.hasForbiddenPoints &&
          checkbox('forbiddenLoses', t.home.forbiddenLoses, choices.forbiddenLoses, (isOn) =>
            choose({ forbiddenLoses: isOn }),
          ),
        plan.venue === 'online' &&
          checkbox('rated', words.rated, rated, (rated) => redrawing(choose)({ rated })),
        entryField(plan, set),
        checkbox('listed', words.listed, plan.visibility === 'public', (isListed) =>
          set({ visibility: isListed ? 'public' : 'unlisted' }),
        ),
      ),
      plan.venue === 'online' && isOnlyOnThisComputer() && html('small', {}, words.onlyHere),
      html('button', { class: 'primary large' }, words.create),
    );
  }
}

function firstMoveField({ firstMoveMs }: Plan, set: (change: Partial<Plan>) => void): HTMLElement {
  const words = t.tournaments.settings;
  const options = FIRST_MOVE_MINUTES.map((minutes): Option<string> => [
    `${minutes * 60_000}`,
    words.duration(minutes * 60),
  ]);
  const menu = select('first-move', options, `${firstMoveMs}`, (ms) =>
    set({ firstMoveMs: Number(ms) }),
  );
  return field(words.firstMove, menu, words.firstMoveNote);
}
