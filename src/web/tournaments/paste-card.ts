/** The box for a list of names. It shows what it understands, and enters the names one by one. */
import type { Arbiter } from '../api/arbiter';
import { keepOf, keptOf } from '../api/tournament-memory';
import type { NewEntrant } from '../api/tournaments';
import { html, setText } from '../dom';
import { checkbox, field, form } from '../fields';
import { explain } from '../notices';
import { part, showParts } from '../parts';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import type { LiveTournament, Panel } from './live-tournament';
import { accountsOnly, type NameLine, readNameList, splitLines } from './name-list';

type EntryLine = Extract<NameLine, { entry: NewEntrant }>;
type Repeat = 'entered' | 'listed';

export class PasteCard implements Panel {
  readonly element: HTMLElement;
  private readonly box = html('textarea', { id: 'names', rows: 4, spellcheck: 'false' });
  private readonly preview = html('ol', {
    class: 'preview',
    'aria-label': t.tournaments.paste.preview,
  });
  private readonly outcome = html('p', { role: 'status' });
  private readonly submit = html('button', { class: 'primary' });
  private readonly repeatsChoice: HTMLElement;
  private takesRepeats = false;

  constructor(
    private readonly live: LiveTournament,
    private readonly arbiter: Arbiter,
    private readonly maxNameLength: number,
  ) {
    const words = t.tournaments.paste;
    this.box.value = keptOf(live.tournament.id).unsentNames ?? '';
    this.box.placeholder = live.tournament.game.rated ? words.accountsExample : words.example;
    this.box.addEventListener('input', () => {
      this.say('');
      this.keep();
      this.draw();
    });
    this.repeatsChoice = checkbox('repeats', words.takeRepeats, false, (isOn) => {
      this.takesRepeats = isOn;
      this.draw();
    });
    this.element = html(
      'section',
      { class: 'card no-print' },
      form(
        () => this.send(),
        field(words.label, this.box, words.note),
        this.preview,
        this.repeatsChoice,
        this.outcome,
        this.submit,
      ),
    );
  }

  draw(): void {
    this.box.readOnly = this.live.isEntering;
    // While names are being sent, each would show as a repeat of itself for a moment.
    if (this.live.isEntering) return;
    const { lines, repeats, ready } = this.read();
    showParts(
      this.preview,
      lines.map((line) =>
        part([line, repeats.get(line)], () => previewOf(line, repeats.get(line))),
      ),
    );
    this.repeatsChoice.hidden = repeats.size === 0;
    setText(this.submit, t.tournaments.paste.add(ready.length));
    this.submit.disabled = ready.length === 0;
  }

  private read(): { lines: NameLine[]; repeats: Map<NameLine, Repeat>; ready: EntryLine[] } {
    const listedLines = readNameList(this.box.value, this.maxNameLength);
    const lines = this.live.tournament.game.rated ? listedLines.map(accountsOnly) : listedLines;
    const entries = lines.filter((line) => 'entry' in line);
    // Chinese lists pad a name of two characters with a space.
    const keyOf = ({ name, account }: { name?: string; account?: string | null }): string =>
      (account ?? name ?? '').toLowerCase().replaceAll(' ', '');
    const entered = new Set(this.live.tournament.entrants.map(keyOf));
    const listed = new Set<string>();
    const repeats = new Map<NameLine, Repeat>();
    for (const line of entries) {
      const key = keyOf(line.entry);
      if (listed.has(key)) repeats.set(line, 'listed');
      else if (entered.has(key) && !this.arbiter.mayHaveEntered(line.entry))
        repeats.set(line, 'entered');
      listed.add(key);
    }
    const ready = entries.filter((line) => this.takesRepeats || !repeats.has(line));
    return { lines, repeats, ready };
  }

  /** Each line leaves the box once the server has confirmed it, so the box always holds what is left to do. */
  private async send(): Promise<void> {
    const words = t.tournaments.paste;
    const { lines, ready } = this.read();
    const texts = splitLines(this.box.value);
    const unsent = new Set(lines);
    let count = 0;
    const enterAll = async (): Promise<void> => {
      for (const line of ready) {
        this.say(words.sending(count + 1, ready.length));
        await this.arbiter.enter(line.entry);
        count++;
        unsent.delete(line);
        const left = [...unsent].some((other) => !('isHeader' in other)) ? [...unsent] : [];
        this.box.value = left.map(({ index }) => texts[index]).join('\n');
        this.keep();
      }
    };
    this.setEntering(true);
    try {
      await this.live.change(enterAll);
      this.say(this.box.value ? words.addedSome(count) : words.added(count));
    } catch (error) {
      if (this.live.signal.aborted) return;
      const sentences = [words.stoppedAt(isolate(ready[count].text)), explain(error)[1]];
      this.say(sentences.join(t.sentenceGap), 'wrong');
    }
    this.setEntering(false);
  }

  private setEntering(isEntering: boolean): void {
    this.live.isEntering = isEntering;
    this.live.onChange();
  }

  private keep(): void {
    keepOf(this.live.tournament.id, { unsentNames: this.box.value });
  }

  private say(text: string, look = ''): void {
    this.outcome.className = look;
    setText(this.outcome, text);
  }
}

function previewOf(line: NameLine, repeat: Repeat | undefined): HTMLElement {
  const words = t.tournaments.paste;
  const item = (name: string, note: string, look?: string): HTMLElement =>
    html(
      'li',
      { value: line.index + 1 },
      html('bdi', {}, name),
      ' ',
      html('small', { class: look }, note),
    );
  if ('isHeader' in line) return item(line.text, words.header);
  if ('fault' in line) return item(line.text, words.faults[line.fault], 'wrong');
  const { name, account, rating } = line.entry;
  const notes = [
    account && words.account,
    typeof rating === 'number' && words.rated(rating),
    repeat && words.repeats[repeat],
  ];
  return item(name ?? account ?? '', notes.filter(Boolean).join(' · '), repeat && 'wrong');
}
