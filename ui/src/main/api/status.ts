import { queryOptions, replaceEqualDeep } from '@tanstack/react-query';
import { useState, useSyncExternalStore } from 'react';
import { store } from '../components/store';
import { answer, api } from './client';
import { queries } from './queries';
import type { Schemas } from './types';

const SILENCE_MILLIS = 10_000;

function index<T>(items: T[], key: (item: T) => string): Record<string, T | undefined> {
  // A prefix keeps a processor called `constructor` or `__proto__` apart from what every object has.
  return Object.fromEntries(items.map((item) => [`:${key(item)}`, item]));
}

function indexed(view: Schemas['FlowStatus']) {
  return {
    ...view,
    processorAt: index(view.processors, ({ path }) => path),
    connectionAt: index(view.connections, ({ id }) => id),
    groupAt: index([view.total, ...view.groups], ({ path }) => path),
  };
}

export type Status = ReturnType<typeof indexed>;

export const processorOf = (status: Status, path: string) => status.processorAt[`:${path}`];
export const connectionOf = (status: Status, id: string) => status.connectionAt[`:${id}`];
export const groupOf = (status: Status, path: string) => status.groupAt[`:${path}`];

/** The shell polls this. Everything else only reads it. */
export const statusQuery = queryOptions({
  queryKey: ['status'],
  queryFn: async () => indexed(await answer(api.GET('/status', { signal: AbortSignal.timeout(SILENCE_MILLIS) }))),
  refetchOnMount: false,
  retryOnMount: false,
  gcTime: Infinity,
});

// Every node and wire reads the status, and a query observer for each would cost more than drawing it.
const latest = store<Status | undefined>(undefined);
queries.getQueryCache().subscribe(() => {
  const status = queries.getQueryData(statusQuery.queryKey);
  if (status !== latest.get()) latest.set(status);
});

/** Selects from the latest status, and gives the same object for as long as the part stays equal. */
function reader<T>() {
  let last: { status?: Status; select?: unknown; part?: T } = {};
  return (select: (status: Status) => T) => {
    const status = latest.get();
    if (status !== last.status || select !== last.select) {
      last = { status, select, part: status && replaceEqualDeep(last.part, select(status)) };
    }
    return last.part;
  };
}

/** One part of the status. The component is drawn again only when that part changes. */
export function useStatus<T>(select: (status: Status) => T) {
  const [read] = useState(reader<T>);
  return useSyncExternalStore(latest.subscribe, () => read(select));
}
