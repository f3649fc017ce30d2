import type { Connection, Flow } from '../api/types';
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
