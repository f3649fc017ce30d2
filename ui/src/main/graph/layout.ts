import dagre from '@dagrejs/dagre';

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  id: string;
  width: number;
  height: number;
}

interface Link {
  source: string;
  target: string;
}

export type Direction = 'LR' | 'TB';

/** From left to right, a wire's label needs room between the ranks. */
const GAPS = { LR: 96, TB: 44 };
const MARGIN = 52;
const SCREEN_SHAPE = 1.7;

/** Splits a graph into the parts that no link joins. Laying those out one by one is much faster, and tidier. */
function parts(boxes: Box[], links: Link[]) {
  const partOf = new Map(boxes.map((box) => [box.id, { boxes: [box], links: [] as Link[] }]));
  for (const link of links) {
    const [one, other] = [partOf.get(link.source), partOf.get(link.target)];
    if (!one || !other || link.source === link.target) continue;
    const [large, small] = one.boxes.length >= other.boxes.length ? [one, other] : [other, one];
    if (large !== small) {
      large.boxes.push(...small.boxes);
      large.links.push(...small.links);
      small.boxes.forEach((box) => partOf.set(box.id, large));
    }
    large.links.push(link);
  }
  return [...new Set(partOf.values())];
}

/** A part without its names: the sizes of its boxes, and its links as indexes of those. */
interface Shape {
  sizes: Omit<Box, 'id'>[];
  links: [source: number, target: number][];
}

function shapeOf(boxes: Box[], links: Link[]): Shape {
  const indexOf = new Map(boxes.map(({ id }, index) => [id, index]));
  return {
    sizes: boxes.map(({ width, height }) => ({ width, height })),
    links: links.map(({ source, target }) => [indexOf.get(source) ?? 0, indexOf.get(target) ?? 0]),
  };
}

/** The centres of the boxes if they form one chain, which needs no search for a good order. */
function inLine({ sizes, links }: Shape, direction: Direction) {
  const next = new Map(links);
  const fed = new Set(next.values());
  if (links.length !== sizes.length - 1 || fed.size !== links.length) return undefined;
  const centres = sizes.map((size) => ({ ...size, x: 0, y: 0 }));
  const [axis, length] = direction === 'LR' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  let [index, start] = [sizes.findIndex((_, index) => !fed.has(index)), 0];
  for (let centre = centres[index]; centre; centre = centres[index]) {
    centre[axis] = start + centre[length] / 2;
    start += centre[length] + GAPS[direction];
    index = next.get(index) ?? -1;
  }
  return centres;
}

function inRanks({ sizes, links }: Shape, direction: Direction) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: direction, ranksep: GAPS[direction], nodesep: 40 });
  const centres = sizes.map((size) => ({ ...size, x: 0, y: 0 }));
  centres.forEach((centre, index) => graph.setNode(`n${index}`, centre));
  links.forEach(([source, target]) => graph.setEdge(`n${source}`, `n${target}`, {}));
  dagre.layout(graph);
  return centres;
}

function arrange(shape: Shape, direction: Direction) {
  const centres = inLine(shape, direction) ?? inRanks(shape, direction);
  const left = Math.min(...centres.map((box) => box.x - box.width / 2));
  const top = Math.min(...centres.map((box) => box.y - box.height / 2));
  const placed = centres.map((box) => ({ ...box, x: box.x - box.width / 2 - left, y: box.y - box.height / 2 - top }));
  return {
    placed,
    width: Math.max(...placed.map((box) => box.x + box.width)) + GAPS.LR,
    height: Math.max(...placed.map((box) => box.y + box.height)) + MARGIN,
  };
}

/** The top left corner of every box. Parts go below each other, in columns that give the whole a screen's shape. */
export function layOut(boxes: Box[], links: Link[], direction: Direction): Map<string, Point> {
  // A large flow tends to repeat a few shapes, so each is arranged once.
  const known = new Map<string, ReturnType<typeof arrange>>();
  const arranged = parts(boxes, links).map((part) => {
    const shape = shapeOf(part.boxes, part.links);
    const key = JSON.stringify(shape);
    const arrangement = known.get(key) ?? arrange(shape, direction);
    known.set(key, arrangement);
    return { ...arrangement, ids: part.boxes.map(({ id }) => id) };
  });
  const area = arranged.reduce((sum, part) => sum + part.width * part.height, 0);
  const columnHeight = Math.max(640, Math.sqrt(area / SCREEN_SHAPE));
  const points = new Map<string, Point>();
  let [x, y, columnWidth] = [0, 0, 0];
  for (const part of arranged) {
    if (y > 0 && y + part.height > columnHeight) [x, y, columnWidth] = [x + columnWidth, 0, 0];
    part.placed.forEach((box, index) =>
      points.set(part.ids[index] ?? '', { x: Math.round(x + box.x), y: Math.round(y + box.y) }),
    );
    y += part.height;
    columnWidth = Math.max(columnWidth, part.width);
  }
  return points;
}

/** Puts the boxes that someone has placed at their places, and moves the others down from under them. */
export function pin(boxes: Box[], automatic: Map<string, Point>, pinned: Map<string, Point>): Map<string, Point> {
  const taken = boxes.flatMap((box) => {
    const point = pinned.get(box.id);
    return point ? [{ ...box, ...point }] : [];
  });
  if (taken.length === 0) return automatic;
  for (const box of boxes.filter(({ id }) => !pinned.has(id))) {
    const free = { ...box, x: 0, y: 0, ...automatic.get(box.id) };
    const obstacle = () =>
      taken.find(
        (other) =>
          free.x < other.x + other.width &&
          other.x < free.x + free.width &&
          free.y < other.y + other.height &&
          other.y < free.y + free.height,
      );
    for (let other = obstacle(); other; other = obstacle()) free.y = other.y + other.height + MARGIN;
    taken.push(free);
  }
  return new Map(taken.map(({ id, x, y }) => [id, { x, y }]));
}
