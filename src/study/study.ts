/** A study is a tree of moves with notes. The colours alternate, so a move is only its point. */
import type { Settings } from '../game/settings';
import type { Color } from '../rules/color';
import type { RuleName } from '../rules/rule-set';

/** The stones at the root, as points such as `h8`. */
export interface Start {
  readonly black: readonly string[];
  readonly white: readonly string[];
  readonly toMove: Color;
}

export const EMPTY_START: Start = { black: [], white: [], toMove: 'black' };

/** What is fixed when a study is created. */
export interface Setup {
  readonly rules: RuleName;
  readonly size: number;
  readonly start: Start;
}

export interface StudySettings extends Setup {
  readonly title: string;
  readonly visibility: Settings['visibility'];
}

export interface Study extends StudySettings {
  readonly id: string;
  readonly owner: string | null;
  readonly version: number;
  readonly nodeCount: number;
  readonly createdAt: string;
  readonly updatedAt: string;
}

export interface Label {
  readonly point: string;
  readonly text: string;
}

export interface Note {
  readonly comment: string | null;
  readonly labels: readonly Label[];
}

export const NO_NOTE: Note = { comment: null, labels: [] };
