import { expect, test } from 'vitest';
import type { Flow } from '../../main/api/types';
import { type Placed, sceneOf } from '../../main/canvas/scene';
import { nameOf, parentOf } from '../../main/flow/paths';
import { frame } from '../../main/graph/viewport';

/** A flow with connections such as `a>b`, and with the templates that its groups use. */
function flowOf(wires: string[], templates: Record<string, string> = {}, positions: Record<string, unknown> = {}) {
  const ends = wires.map((wire) => wire.split('>'));
  const paths = [...new Set(ends.flat())];
  const groups = [...new Set(paths.map(parentOf))].filter(Boolean);
  return {
    processors: paths.map((path) => ({ path, name: nameOf(path), group: parentOf(path), position: positions[path] })),
    groups: groups.map((path) => ({ path, name: nameOf(path), parent: parentOf(path), template: templates[path] })),
    connections: ends.map(([from, to]) => ({ from, to, relationship: 'success' })),
    labels: [],
  } as unknown as Flow;
}

const overlap = (a: Placed, b: Placed) =>
  a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const overlapping = (figures: Placed[]) => figures.filter((one) => figures.some((other) => overlap(one, other)));

test('data runs from left to right, and nothing overlaps, even with cycles', () => {
  const { figures } = sceneOf(flowOf(['a>b', 'b>c', 'b>d', 'c>c', 'x>y', 'y>x']), '');
  const x = (name: string) => figures.find(({ figure }) => figure.name === name)?.x ?? NaN;
  expect(x('a')).toBeLessThan(x('b'));
  expect(x('b')).toBeLessThan(x('d'));
  expect(overlapping(figures)).toEqual([]);
});

test('a chain is one straight line, in whatever order it is written', () => {
  const { figures } = sceneOf(flowOf(['c>d', 'a>b', 'b>c']), '');
  const inOrder = figures.toSorted((one, other) => one.x - other.x);
  expect(inOrder.map(({ figure, x, y }) => [figure.name, x, y])).toEqual([
    ['a', 0, 0],
    ['b', 292, 0],
    ['c', 584, 0],
    ['d', 876, 0],
  ]);
});

test('parts of the same shape each get a place, and a fork is not taken for a join', () => {
  const { figures, wires } = sceneOf(flowOf(['a>b', 'a>c', 'd>e', 'd>f', 'g>h', 'i>h']), '');
  const x = (id: string) => figures.find((one) => one.id === id)?.x ?? NaN;
  expect(wires.map(({ source, target }) => x(target) - x(source))).toEqual(Array(6).fill(292));
  expect(overlapping(figures)).toEqual([]);
});

test('a moved node stays, and the others make room', () => {
  const { figures } = sceneOf(flowOf(['a>b'], {}, { b: { x: 10, y: 10 } }), '');
  expect(figures[1]).toMatchObject({ x: 10, y: 10 });
  expect(overlapping(figures)).toEqual([]);
});

test('the uses of a template are one figure, and their connections one wire', () => {
  const flow = flowOf(['one/a>one/b', 'one/b>end', 'two/a>two/b', 'two/b>end'], { one: 'ingest', two: 'ingest' });
  const { figures, wires } = sceneOf(flow, '');
  expect(figures.map(({ id }) => id)).toEqual(['template:ingest', 'processor:end']);
  expect(wires.map(({ connections }) => connections.length)).toEqual([2]);
  expect(sceneOf(flow, 'two').figures.map(({ id }) => id)).toEqual([
    'processor:two/a',
    'processor:two/b',
    'outside:end',
  ]);
});

test('the parts of a Flume agent stand on one canvas', () => {
  const { figures, wires } = sceneOf(
    flowOf(['sources/r>channels/a', 'sources/r>channels/b', 'channels/a>sinks/k']),
    '',
  );
  expect(figures.map(({ figure }) => figure.name)).toEqual(['sources/r', 'channels/a', 'channels/b', 'sinks/k']);
  expect(wires).toHaveLength(3);
});

test('a flow too large for the screen stays legible, with the selection in view', () => {
  const { figures } = sceneOf(flowOf(Array.from({ length: 250 }, (_, index) => `a${index}>b${index}`)), '');
  const last = figures.at(-1);
  const { x, zoom } = frame(figures, { width: 1000, height: 600 }, last?.id);
  expect(zoom).toBeGreaterThanOrEqual(0.6);
  expect(x + (last?.x ?? NaN) * zoom).toBeGreaterThan(0);
  expect(x + (last?.x ?? NaN) * zoom).toBeLessThan(1000);
});
