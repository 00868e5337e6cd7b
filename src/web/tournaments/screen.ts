/** A tournament, for its arbiter, its entrants and spectators. */
import { ownRefusal } from '../api/own-refusal';
import { readCatalogue } from '../api/reading';
import { readState, type Tournament, type TournamentState } from '../api/tournaments';
import type { Catalogue } from '../api/types';
import { fill, html, setText } from '../dom';
import { segments } from '../fields';
import { showInTitle } from '../live/alerts';
import { followTournament } from '../live/follow';
import { part, showParts } from '../parts';
import { isGameId, places, presentQuery, type Screen } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { arbiterCard } from './arbiter-card';
import { BoardsPanel } from './boards';
import { entrantsPanel } from './entrants';
import { escortEntrant } from './escort';
import { heading } from './heading';
import { LiveTournament, type Panel } from './live-tournament';
import { checkTokens } from './own-link';
import { pairingsPanel } from './pairings';
import { standingsPanel } from './standings';
import { takeaways } from './takeaways';

type View = keyof typeof t.tournaments.views;

const FIRST_VIEWS = { open: 'entrants', playing: 'pairings', finished: 'standings' } as const;

export const tournamentScreen: Screen = async (signal, id) => {
  // Tournaments and games have ids of one form.
  if (!isGameId(id)) throw ownRefusal(404, 'tournament_not_found');
  const [state, catalogue, isLinkValid] = await Promise.all([
    readState(id, signal),
    readCatalogue(signal),
    checkTokens(id, signal),
  ]);
  signal.throwIfAborted();
  const { element } = new TournamentView(state, catalogue, signal);
  if (!isLinkValid)
    element.prepend(html('p', { class: 'offline', role: 'alert' }, t.tournaments.badLink));
  return element;
};

/** Over the board there are no games to watch. */
function viewsOf({ venue }: Tournament): Record<View, string> {
  const { boards: _, ...withoutBoards } = t.tournaments.views;
  return (venue === 'online' ? t.tournaments.views : withoutBoards) as Record<View, string>;
}

class TournamentView {
  readonly element: HTMLElement;
  private readonly live: LiveTournament;
  private readonly heading: Panel;
  private readonly boards: BoardsPanel;
  private readonly panels: Record<View, Panel>;
  private readonly offline = html('p', { class: 'offline', role: 'status' });
  private readonly menu = html('div', { class: 'views no-print' });
  private readonly content = html('div', { class: 'stack' });
  private view: View;
  /** Until then, the start of round 1 brings up its pairings. */
  private isViewChosen: boolean;
  /** The round that the arbiter has asked for here, which comes up when it is paired. */
  private awaitedRound = Infinity;
  private place = location.hash;

  constructor(state: TournamentState, catalogue: Catalogue, signal: AbortSignal) {
    const { tournament } = state;
    const live = new LiveTournament(state, signal, () => signal.aborted || this.draw());
    const query = presentQuery();
    const named = query.get('view') ?? '';
    this.live = live;
    this.isViewChosen = Object.hasOwn(viewsOf(tournament), named);
    this.view = this.isViewChosen ? (named as View) : FIRST_VIEWS[tournament.status];
    this.heading = heading(live, (round) => (this.awaitedRound = round));
    this.boards = new BoardsPanel(live);
    this.panels = {
      pairings: pairingsPanel(live),
      standings: standingsPanel(live),
      boards: this.boards,
      entrants: entrantsPanel(live, catalogue),
    };
    this.element = html(
      'div',
      { class: 'tournament stack' },
      this.offline,
      this.heading.element,
      this.menu,
      this.content,
      takeaways(tournament),
      live.arbiter && arbiterCard(live, live.arbiter, catalogue),
    );
    this.content.addEventListener('input', () => (this.isViewChosen = true));
    live.chooseRound(Math.floor(Number(query.get('round'))));
    followTournament({ id: tournament.id, hear: (event) => live.hear(event) }, signal);
    escortEntrant(tournament.id, signal);
  }

  private choose(view: View): void {
    [this.view, this.isViewChosen] = [view, true];
    this.draw();
  }

  private draw(): void {
    const { tournament, isConnected, isDeleted } = this.live;
    if (isDeleted) return this.drawDeleted();
    this.turnToNewRound();
    const { view } = this;
    showInTitle({ id: tournament.id, headline: isolate(tournament.name), isLive: true });
    setText(this.offline, isConnected ? '' : t.play.reconnecting);
    this.heading.draw();
    showParts(this.menu, [
      part(view, () =>
        segments('view', t.tournaments.show, viewsOf(tournament), view, (view) =>
          this.choose(view),
        ),
      ),
    ]);
    if (view !== 'boards') this.boards.rest();
    this.panels[view].draw();
    showParts(this.content, [part(view, () => this.panels[view].element)]);
    this.noteInAddress();
  }

  private turnToNewRound(): void {
    const { round } = this.live.tournament;
    if (!this.isViewChosen && this.view === 'entrants' && round > 0) this.view = 'pairings';
    if (round < this.awaitedRound) return;
    [this.view, this.live.chosenRound, this.awaitedRound] = ['pairings', undefined, Infinity];
  }

  /** A reload and a change of language come back to the same view. */
  private noteInAddress(): void {
    const { tournament, chosenRound } = this.live;
    const view = this.isViewChosen ? this.view : undefined;
    const place = places.tournament(tournament.id, { view, round: chosenRound });
    // The address changes just before the screen is left, and a live update must not put it back.
    if (place !== this.place) history.replaceState(history.state, '', place);
    this.place = place;
  }

  private drawDeleted(): void {
    this.boards.rest();
    fill(
      this.element,
      html(
        'section',
        { class: 'card failure stack', role: 'alert' },
        html('h1', {}, t.tournaments.deleted),
        html('a', { class: 'button', href: places.tournaments }, t.learn.tournaments),
      ),
    );
  }
}
