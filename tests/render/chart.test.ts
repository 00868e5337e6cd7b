import { parser } from 'sax';
import { makeChart } from '../../src/render/chart';

const MOVES = [
  [0.5, 'best'],
  [0.75, 'blunder'],
  [0.7, 'inaccuracy'],
  [0.72, 'good'],
].map(([winProbability, judgement], index) => ({
  number: index + 1,
  point: `h${index + 1}`,
  best: 'a1',
  winProbability,
  judgement,
}));

/** The elements of a chart, through a strict parser, which throws if it is not well-formed. */
function elementsOf(parts = {}) {
  const names = { black: 'Ann', white: null };
  const chart = {
    moves: MOVES,
    accuracy: { black: 91.5, white: 70 },
    turningPoint: 2,
    names,
    caption: 'Black wins.',
  };
  const svg = makeChart({ ...chart, ...parts });
  expect(svg).not.toMatch(/NaN|undefined/);
  const elements = [];
  const xml = parser(true);
  xml.onopentag = ({ name, attributes }) => elements.push({ name, ...attributes, text: '' });
  xml.ontext = (text) => elements.length > 0 && (elements.at(-1).text += text.trim());
  xml.write(svg).close();
  return elements;
}

const textsOf = (elements) => elements.map(({ text }) => text);

test("the dark area rises with Black's chance, and each error is marked on its edge", () => {
  const elements = elementsOf();
  const [floor, , ...curve] = elements
    .find(({ name }) => name === 'polygon')
    .points.split(' ')
    .map((pair) => pair.split(',').map(Number));
  for (const [index, { winProbability }] of MOVES.entries())
    expect(1 - curve[index][1] / floor[1]).toBeCloseTo(winProbability);

  const marks = elements.flatMap(({ name, cx, cy }, index) =>
    name === 'circle' && elements[index + 1].name === 'title'
      ? [[Number(cx), Math.round(cy), elements[index + 1].text]]
      : [],
  );
  expect(marks).toEqual([
    [...curve[1], '2. h2: blunder; a1 was best'],
    [...curve[2], '3. h3: inaccuracy; a1 was best'],
  ]);
});

test('it names the players, the axis, the turning point and the result', () => {
  expect(textsOf(elementsOf())).toEqual(
    expect.arrayContaining([
      'Ann: 91.5% accurate',
      'White: 70% accurate',
      "Black's chance to win",
      'turning point: 2. h2, where a1 was best',
      'Black wins.',
    ]),
  );
});

test('a name stays text', () => {
  const elements = elementsOf({ names: { black: '<script>&', white: '\x1b\ud800' } });
  expect(textsOf(elements)).toContain('<script>&: 91.5% accurate');
});

test('a game without moves has a chart', () => {
  expect(textsOf(elementsOf({ moves: [], turningPoint: null }))).toContain('Black wins.');
});
