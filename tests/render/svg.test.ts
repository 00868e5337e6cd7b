import { makeSvg } from '../../src/render/svg';
import { centreOf } from '../../src/render/svg-board';
import { makePoint } from '../../src/rules/point';
import { allPoints, pointsOf } from '../rules/positions';
import { pictureOf, SCRIPTS, SIZES } from './pictures';

const svgOf = (parts, numbers = false) => makeSvg(pictureOf(parts), { numbers });

const tagsOf = (svg) =>
  [...svg.matchAll(/<(\w+)([^>]*)>/g)].map(([, tag, attributes]) => ({
    tag,
    ...Object.fromEntries([...attributes.matchAll(/(\S+)="(.*?)"/g)].map((pair) => pair.slice(1))),
  }));

const groupOf = (svg, name) => svg.match(new RegExp(`<g class="${name}".*?</g>`))?.[0] ?? '';
const textsOf = (svg) => [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, text]) => text);
const centresOf = (tags) => tags.map(({ cx, cy }) => ({ x: Number(cx), y: Number(cy) }));
const marked = (svg, name) => tagsOf(svg).filter((tag) => tag.class === name);
const at = (points, size = 15) => pointsOf(points, size).map(centreOf);

test('stones and marks stand on their points', () => {
  const svg = svgOf({ moves: 'a15 o1 h8', winningStones: 'a15 h8', offers: 'c3', forbidden: 'd4' });
  expect(centresOf(marked(svg, 'black'))).toEqual(at('a15 h8'));
  expect(centresOf(marked(svg, 'white'))).toEqual(at('o1'));
  expect(centresOf(marked(svg, 'last'))).toEqual(at('h8'));
  expect(centresOf(marked(svg, 'winning'))).toEqual(at('a15 h8'));
  expect(centresOf(marked(svg, 'offer'))).toEqual(at('c3'));
  expect(marked(svg, 'forbidden')).toHaveLength(1);
});

test('after a pass no stone is the last move', () => {
  expect(marked(svgOf({ moves: 'h8 pass' }), 'last')).toEqual([]);
});

test('numbers appear on request, and count passes', () => {
  const game = { moves: 'h8 pass h9 a1' };
  expect(textsOf(groupOf(svgOf(game, true), 'numbers'))).toEqual(['1', '3', '4']);
  expect(groupOf(svgOf(game), 'numbers')).toBe('');
});

test('three digits are set smaller than two', () => {
  const moves = allPoints(10).map((point) => makePoint(point, 10));
  const numbers = tagsOf(groupOf(svgOf({ size: 10, moves: moves.join(' ') }, true), 'numbers'));
  const [two, three] = numbers.slice(-2).map((text) => Number(text['font-size']));
  expect(three).toBeLessThan(two);
});

test.each([
  [5, 'c3'],
  [9, 'c7 g7 c3 g3 e5'],
  [15, 'd12 l12 d4 l4 h8'],
  [19, 'd16 j16 p16 d10 j10 p10 d4 j4 p4'],
  [26, 'd23 w23 d4 w4'],
])('a board of %i has the star points %s', (size, points) => {
  const stars = centresOf(tagsOf(groupOf(svgOf({ size }), 'stars')).slice(1));
  expect(stars).toHaveLength(at(points, size).length);
  expect(stars).toEqual(expect.arrayContaining(at(points, size)));
});

test.each(SIZES)('a board of %i has coordinates on four sides', (size) => {
  const svg = svgOf({ size });
  const labels = textsOf(groupOf(svg, 'coordinates'));
  expect(labels).toHaveLength(4 * size);
  expect(labels.slice(0, 2)).toEqual(['a', String(size)]);
  expect(svg).not.toMatch(/NaN|undefined|Infinity/);
});

test('the title names the players and the state of the game', () => {
  expect(svgOf({ black: 'Mei' })).toContain('<title>Mei vs White, 15x15. Black to move.</title>');
});

test('it needs no script, style or other file', () => {
  const svg = svgOf({ moves: 'h8 h9', winningStones: 'h8', offers: 'a1', forbidden: 'b1' }, true);
  expect(svg).not.toMatch(/script|style|href|foreignObject|\son\w+=|url\((?!#)/);
  for (const [, id] of svg.matchAll(/url\(#(.*?)\)/g)) expect(svg).toContain(`id="${id}"`);
});

test("users' text stays text", () => {
  const hostile = '</title><script>&"\x00\ud800\u202e';
  const svg = svgOf({ black: hostile, white: hostile, caption: hostile });
  expect(svg).toContain('&lt;/title&gt;&lt;script&gt;&amp;&quot;\ufffd\ufffd\ufffd');
  for (const raw of ['<script', '\x00', '\ud800', '\u202e']) expect(svg).not.toContain(raw);
});

test.each(['W', ...SCRIPTS])('long names and captions of %s stay whole and apart', (script) => {
  const long = [...script.repeat(100)].slice(0, 100).join('');
  const svg = svgOf({ black: long, white: long, caption: long });
  expect(textsOf(svg.replace(groupOf(svg, 'coordinates'), '')).join('')).toBe(long.repeat(3));

  const [root, ...boxes] = tagsOf(svg).filter(({ tag }) => tag === 'svg');
  const [, , width, height] = root.viewBox.split(' ').map(Number);
  const [black, white, board, caption] = boxes.map((box) => ({
    left: Number(box.x),
    top: Number(box.y),
    right: Number(box.x) + Number(box.width),
    bottom: Number(box.y) + Number(box.height),
  }));
  expect(black.right).toBeLessThan(white.left);
  expect(Math.max(white.right, caption.right)).toBeLessThan(width);
  expect(Math.max(black.bottom, white.bottom)).toBeLessThan(board.top);
  expect(board.bottom).toBeLessThan(caption.top);
  expect(caption.bottom).toBeLessThan(height);
});
