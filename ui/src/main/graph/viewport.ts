import type { Box, Point } from './layout';

const PADDING = 40;
const LEGIBLE = 0.6;
const LARGEST = 1.15;

export interface Size {
  width: number;
  height: number;
}

/** Where the boxes begin along one axis, and how far they reach from there. */
export function extentOf(boxes: (Point & Size)[], start: 'x' | 'y', size: keyof Size) {
  const least = Math.min(...boxes.map((box) => box[start]));
  return { least, length: Math.max(...boxes.map((box) => box[start] + box[size])) - least };
}

/** Shows all the boxes if they stay legible. A larger graph is shown from its top left, or around the box in focus. */
export function frame(boxes: (Box & Point)[], screen: Size, focus?: string) {
  if (boxes.length === 0) return { x: 0, y: 0, zoom: 1 };
  const extent = (start: 'x' | 'y', size: keyof Size) => extentOf(boxes, start, size);
  const room = (size: keyof Size) => screen[size] - 2 * PADDING;
  const fitting = Math.min(room('width') / extent('x', 'width').length, room('height') / extent('y', 'height').length);
  const zoom = Math.min(Math.max(fitting, LEGIBLE), LARGEST);
  const chosen = boxes.find(({ id }) => id === focus);

  function offset(start: 'x' | 'y', size: keyof Size) {
    const { least, length } = extent(start, size);
    const spare = room(size) - length * zoom;
    const centred = chosen ? room(size) / 2 - (chosen[start] - least + chosen[size] / 2) * zoom : 0;
    return PADDING - least * zoom + (spare >= 0 ? spare / 2 : Math.min(Math.max(centred, spare), 0));
  }
  return { x: offset('x', 'width'), y: offset('y', 'height'), zoom };
}
