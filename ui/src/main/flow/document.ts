import type { Connection, Flow } from '../api/types';
import { isWithin } from './paths';
import { fieldsOf, read, spell, startsWith } from './tree';

export const findProcessor = (flow: Flow, path: string | undefined) => flow.processors.find((one) => one.path === path);

export const findGroup = (flow: Flow, path: string | undefined) => flow.groups.find((one) => one.path === path);

/** As the status and the history name it. */
export const connectionId = ({ from, relationship, to }: Pick<Connection, 'from' | 'relationship' | 'to'>) =>
  `${from}.${relationship}>${to}`;

/** A processor's settings as they are written, one text for each. */
export function settingsText(flow: Flow, path: string) {
  const at = findProcessor(flow, path)?.at;
  return Object.entries(fieldsOf(at && read(flow.definition, at)))
    .filter(([key]) => key !== 'type' && key !== 'from')
    .map(([key, value]) => `${key}: ${spell(value)}`);
}

/** The template in which this place is written, if any. A change there reaches every use. */
export function templateAt(flow: Flow, at: string[]) {
  return flow.templates.find((template) => startsWith(at, template.at));
}

/** `PutFile` gives `put-file`, and then `put-file-2`. */
export function freeName(type: string, taken: string[]) {
  const stem = type.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-').toLowerCase();
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

const FLUME_KINDS = ['sources', 'interceptors', 'selectors', 'filters', 'channels', 'sinks'];

/**
 * Whether this is one of the groups into which a Flume agent's parts are sorted by kind. Drawn as groups, they would
 * hide what feeds what, so their processors stand on the canvas of the whole flow.
 */
export function isSortingGroup(flow: Flow, path: string) {
  return (
    FLUME_KINDS.some((kind) => isWithin(path, kind)) && ['sources', 'channels'].every((kind) => findGroup(flow, kind))
  );
}

/** The line at which a place is written in block style, or that of the nearest place around it. The first is 1. */
export function lineOf(text: string, at: string[]) {
  const lines = text.split('\n');
  const depthOf = (line: string) => line.search(/[^ ]/);
  let [found, depth] = [-1, -1];
  for (const key of at) {
    const inner = lines.findIndex((line, index) => index > found && /^ *[^ #]/.test(line));
    const next = depthOf(lines[inner] ?? '');
    const line = lines.findIndex(
      (one, index) => index > found && one.startsWith(`${' '.repeat(Math.max(next, 0))}${key}:`),
    );
    if (next <= depth || line < 0) break;
    [found, depth] = [line, next];
  }
  return Math.max(found, 0) + 1;
}
