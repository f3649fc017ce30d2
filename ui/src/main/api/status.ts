import { queryOptions, useQuery } from '@tanstack/react-query';
import { answer, api } from './client';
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
});

/** One part of the status. The component is drawn again only when that part changes. */
export function useStatus<T>(select: (status: Status) => T) {
  return useQuery({ ...statusQuery, select }).data;
}
