import type { Connection, Flow } from '../api/types';
import { isSortingGroup } from '../flow/document';
import { isWithin, join, refer } from '../flow/paths';
import { type Box, layOut, pin, type Point } from '../graph/layout';

export const NODE = { width: 196, height: 78 };
const STUB = { width: 168, height: 40 };
const NOTE = { width: 208, height: 96 };

/** What stands on the canvas of one group. */
export type Figure =
  | { kind: 'processor'; path: string; name: string; type: string }
  | { kind: 'group'; path: string; name: string }
  /** All the uses of a template. It is moved under the path of the first. */
  | { kind: 'template'; path: string; name: string; uses: string[] }
  /** A processor of another group, at the far end of a connection. */
  | { kind: 'outside'; path: string; name: string }
  | { kind: 'note'; name: string; color?: string };

export type Placed = Box & Point & { figure: Figure };

/** All the connections from one figure to another. */
export interface Wire {
  id: string;
  source: string;
  target: string;
  connections: [Connection, ...Connection[]];
}

export const figureId = (kind: Figure['kind'], key: string) => `${kind}:${key}`;

type Unplaced = Box & { figure: Figure; position?: Point };

/** The groups directly in this one, and for each the id of its figure. A template used twice or more is one figure. */
function innerGroups(flow: Flow, group: string) {
  const boxes = new Map<string, Unplaced>();
  const figureOf = new Map<string, string>();
  const children = flow.groups.filter(({ parent, path }) => parent === group && !isSortingGroup(flow, path));
  for (const { path, name, template, position } of children) {
    const uses = children.filter((other) => other.template === template).map((other) => other.path);
    const figure: Figure =
      template !== undefined && uses.length > 1
        ? { kind: 'template', path, name: template, uses }
        : { kind: 'group', path, name };
    const id = figureId(figure.kind, figure.name);
    if (!boxes.has(id)) boxes.set(id, { id, ...NODE, figure, position });
    figureOf.set(path, id);
  }
  return { boxes, figureOf };
}

/** Decides what a group's canvas shows and where, without drawing anything. */
export function sceneOf(flow: Flow, group: string): { figures: Placed[]; wires: Wire[] } {
  const { boxes, figureOf } = innerGroups(flow, group);
  const shown = flow.processors.filter(
    (one) => one.group === group || (group === '' && isSortingGroup(flow, one.group)),
  );
  for (const { path, type, position } of shown) {
    const id = figureId('processor', path);
    boxes.set(id, { id, ...NODE, figure: { kind: 'processor', path, name: refer(path, group), type }, position });
  }

  function endAt(path: string) {
    if (!isWithin(path, group) || path === group) {
      const id = figureId('outside', path);
      boxes.set(id, { id, ...STUB, figure: { kind: 'outside', path, name: path } });
      return id;
    }
    const [first = '', ...deeper] = refer(path, group).split('/');
    return (deeper.length > 0 && figureOf.get(join(group, first))) || figureId('processor', path);
  }

  const wires = new Map<string, Wire>();
  for (const connection of flow.connections) {
    if (!isWithin(connection.from, group) && !isWithin(connection.to, group)) continue;
    const [source, target] = [endAt(connection.from), endAt(connection.to)];
    if (source === target && boxes.get(source)?.figure.kind !== 'processor') continue;
    const id = `${source} > ${target}`;
    const wire = wires.get(id);
    if (wire) wire.connections.push(connection);
    else wires.set(id, { id, source, target, connections: [connection] });
  }

  // A note with a place may lie behind processors on purpose, so the layout does not see it.
  const backdrops: Placed[] = [];
  for (const { at, text, color, position, size } of flow.labels.filter((label) => label.group === group)) {
    const id = figureId('note', at.join('/'));
    const note = {
      id,
      ...(size ? { width: size.x, height: size.y } : NOTE),
      figure: { kind: 'note' as const, name: text, color },
    };
    if (position) backdrops.push({ ...note, ...position });
    else boxes.set(id, note);
  }

  const all = [...boxes.values()];
  const pinned = new Map(all.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])));
  const points = pin(all, layOut(all, [...wires.values()], 'LR'), pinned);
  const figures = all.map(({ id, width, height, figure }) => ({
    id,
    width,
    height,
    figure,
    x: 0,
    y: 0,
    ...points.get(id),
  }));
  return { figures: [...backdrops, ...figures], wires: [...wires.values()] };
}
