/** The comments and labels of a `MoveTree`, by node. */
import { Refusal } from '../errors/refusal';
import type { Point } from '../rules/point';
import { MAX_COMMENT_LENGTH } from './limits';
import { packMove, unpackMove } from './packed-move';

export interface PointLabel {
  readonly point: Point;
  readonly text: string;
}

export interface NodeNotes {
  readonly comment: string | null;
  readonly labels: readonly PointLabel[];
}

const BETWEEN_COMMENTS = '\n\n';

const codePointsIn = (text: string): number =>
  text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);

export class TreeNotes {
  private readonly comments = new Map<number, string>();
  /** For a node that was given several comments: each of them, and their length when joined. */
  private readonly joined = new Map<number, { readonly parts: Set<string>; length: number }>();
  // A library may label every move, and an object for each label would take five times the memory.
  // So a label is an index into three arrays, and a node's labels are linked from its last one back.
  private readonly lastLabels = new Map<number, number>();
  private readonly earlierLabels: number[] = [];
  private readonly labelPoints: number[] = [];
  private readonly labelTexts: string[] = [];

  /** A node's further comments are joined to its first, except those that it has already. */
  addComment(node: number, text: string): void {
    const earlier = this.comments.get(node);
    if (text === '' || text === earlier) return;
    if (earlier === undefined) {
      if (codePointsIn(text) > MAX_COMMENT_LENGTH) throw commentTooLong('A comment has');
      return void this.comments.set(node, text);
    }
    const joined = this.joined.get(node) ?? {
      parts: new Set([earlier]),
      length: codePointsIn(earlier),
    };
    if (joined.parts.has(text)) return;
    joined.parts.add(text);
    joined.length += BETWEEN_COMMENTS.length + codePointsIn(text);
    if (joined.length > MAX_COMMENT_LENGTH)
      throw commentTooLong('The comments on one move have, when joined,');
    this.joined.set(node, joined);
    this.comments.set(node, earlier + (BETWEEN_COMMENTS + text));
  }

  /** False if the point has another label already, which is kept. */
  addLabel(node: number, { point, text }: PointLabel): boolean {
    const packed = packMove(point);
    const last = this.lastLabels.get(node) ?? -1;
    for (let label = last; label >= 0; label = this.earlierLabels[label])
      if (this.labelPoints[label] === packed) return this.labelTexts[label] === text;
    this.lastLabels.set(node, this.labelTexts.length);
    this.earlierLabels.push(last);
    this.labelPoints.push(packed);
    this.labelTexts.push(text);
    return true;
  }

  of(node: number): NodeNotes {
    const labels: PointLabel[] = [];
    const last = this.lastLabels.get(node) ?? -1;
    for (let label = last; label >= 0; label = this.earlierLabels[label])
      labels.push({ point: unpackMove(this.labelPoints[label])!, text: this.labelTexts[label] });
    return { comment: this.comments.get(node) ?? null, labels: labels.reverse() };
  }
}

function commentTooLong(what: string): Refusal {
  return new Refusal('payload_too_large', `${what} over ${MAX_COMMENT_LENGTH} characters.`, {
    kind: 'comment',
    limit: MAX_COMMENT_LENGTH,
  });
}
