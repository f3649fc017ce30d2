import { queryString } from '../api/client';
import type { Queue } from '../api/types';
import { parentOf } from '../flow/paths';

/** The address of each view. */
export const links = {
  canvas: (group: string, open: Record<string, string | undefined>) => `/canvas${queryString({ group, ...open })}`,
  group: (group: string) => `/canvas${queryString({ group })}`,
  processor: (processor: string, tab?: 'settings' | 'status' | 'preview') =>
    `/canvas${queryString({ group: parentOf(processor), processor, tab })}`,
  queue: ({ path, kind, from, relationship }: Queue) => `/queues${queryString({ path, kind, from, relationship })}`,
  failures: (path: string) => links.queue({ path, kind: 'failure' }),
  connection: ({ from, relationship, to }: { from: string; relationship: string; to: string }) =>
    links.queue({ path: to, kind: 'input', from, relationship }),
  events: (processor: string) => `/provenance${queryString({ processor })}`,
  event: (event: string) => `/provenance${queryString({ event })}`,
  lineage: (id: string, event?: string | number) => `/provenance/lineage${queryString({ id, event })}`,
};
