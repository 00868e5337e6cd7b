/** Turns what a player types into a request body. Only the server decides whether it is allowed. */
import type { Schemas } from './api';

type Turn = Schemas['Turn'];
export type Typed = Schemas['NewMove'] | Schemas['Action'];

export const HELP = [
  'Type a point as "h8" or as "row col", and "0 0" to pass.',
  'Also: hint, undo, draw, accept, decline, resign, help, quit.',
].join('\n');

export function promptFor({ actions, count, maxCount, offers }: Turn): string {
  const wanted: Record<Turn['actions'][number], string | null> = {
    move: 'a point',
    pass: null,
    choose_color: '"black" or "white"',
    place_two: '"two" to add two stones',
    declare: `a number from 1 to ${maxCount}`,
    offer: `${count} fifth moves`,
    select: `one of ${offers.join(' ')}`,
  };
  return actions.flatMap((action) => wanted[action] ?? []).join(', or ');
}

export function parseTyped(
  text: string,
  { actions }: Turn,
  pending: Schemas['Game']['pending'],
): Typed {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const [word] = words;
  const areNumbers = words.every((word) => /^-?\d{1,9}$/.test(word));
  const asked = pending.undo ? 'undo' : 'draw';
  if (word === 'resign' || word === 'undo') return { type: word };
  if (word === 'draw') return { type: 'offer_draw' };
  if (word === 'accept' || word === 'decline') return { type: `${word}_${asked}` };
  if (word === 'black' || word === 'white') return { type: 'choose_color', color: word };
  if (word === 'two') return { type: 'place_two' };
  if (areNumbers && words.length === 2) return { row: Number(words[0]), col: Number(words[1]) };
  if (areNumbers && actions.includes('declare')) return { type: 'declare', count: Number(word) };
  if (actions.includes('offer')) return { type: 'offer', points: words };
  return actions.includes('select') ? { type: 'select', point: text } : { move: text };
}

/** What a player would type to follow a hint's advice. */
export function textOf(advice: Schemas['Hint']['advice']): string {
  if (!advice || !('type' in advice)) return advice?.move ?? 'pass';
  switch (advice.type) {
    case 'choose_color':
      return advice.color;
    case 'place_two':
      return 'two';
    case 'declare':
      return String(advice.count);
    case 'offer':
      return advice.points.join(' ');
    case 'select':
      return advice.point;
  }
}
