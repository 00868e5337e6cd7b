import { orRefusal } from '../../../src/errors/refusal';
import { readStudies } from '../../../src/records/studies/read';
import { STUDY_CODECS } from '../../../src/records/studies/write';
import { makePoint } from '../../../src/rules/point';

export const hex = (...parts) => Buffer.from(parts.join('').replaceAll(' ', ''), 'hex');
export const HEADER = 'ff 52656e4c6962 ff 0304 ffffffffffffffffffff';

export function studiesOf(file, hints = {}) {
  const steps = readStudies(Buffer.from(file), { rules: 'renju', ...hints });
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

export function refusalOf(file, hints = {}) {
  const { code, facts, message } = orRefusal(() => studiesOf(file, hints));
  return { code, ...facts, message };
}

/** Every node in preorder: its moves, then its comment and its labels where it has them. */
export function outline({ tree, notes, size }) {
  const path = [];
  return Array.from(tree.preorder(), ({ node, depth }) => {
    const move = tree.moveOf(node);
    if (depth > 0) path.splice(depth - 1, Infinity, move ? makePoint(move, size) : 'pass');
    const { comment, labels } = notes.of(node);
    const labelTexts = labels.map(({ point, text }) => `${makePoint(point, size)}=${text}`);
    return [path.join(' '), ...(comment === null ? [] : [comment]), ...labelTexts.sort()];
  });
}

export function fileOf(study, format) {
  const { Writer, encoding } = STUDY_CODECS[format];
  const writer = new Writer(study);
  let text = '';
  for (const visit of study.tree.preorder())
    text += writer.write(visit, study.notes.of(visit.node));
  return Buffer.from(text + writer.end(), encoding);
}
