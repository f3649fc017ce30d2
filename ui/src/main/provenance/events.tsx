import type { Schemas } from '../api/types';
import { Badge, type Tone } from '../components/Notice';
import { useText } from '../i18n';

export type StoredEvent = Schemas['StoredEvent'];

const TONES: Record<StoredEvent['type'], Tone | undefined> = {
  create: 'info',
  receive: 'info',
  fork: undefined,
  join: undefined,
  clone: undefined,
  route: undefined,
  'attributes-modified': undefined,
  'content-modified': undefined,
  send: 'good',
  drop: undefined,
  replay: 'info',
};

export const EVENT_TYPES = Object.keys(TONES) as StoredEvent['type'][];

export const fileOf = ({ before, after }: StoredEvent) => after.filename ?? before.filename ?? '';

/** The end of an address says more than its start. */
export const briefDetail = ({ detail }: StoredEvent) => detail.replace(/^\S*\/(?=.)/, '…/');

export const hasFailed = ({ detail }: StoredEvent) => detail === 'failure';

export function EventType({ event }: { event: StoredEvent }) {
  return <Badge tone={hasFailed(event) ? 'error' : TONES[event.type]}>{useText().t.eventTypes[event.type]}</Badge>;
}
