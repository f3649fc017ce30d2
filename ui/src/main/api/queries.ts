import { MutationCache, QueryCache, QueryClient, useMutation } from '@tanstack/react-query';
import { toast } from '../components/toasts';
import { Refusal, Unreachable } from './client';

export const POLL_MILLIS = 2000;

function noticeLogout(error: Error) {
  if (error instanceof Refusal && error.status === 401) void queries.invalidateQueries({ queryKey: ['session'] });
}

// The browser's idea of being offline says nothing about a node on the same machine or network.
export const queries = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLogout }),
  mutationCache: new MutationCache({ onError: noticeLogout }),
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** Brings what is on the screen up to date, but for content, which may since have left its queue. */
export function refresh() {
  return queries.invalidateQueries({
    predicate: (query) => !query.meta?.fixed || query.state.error instanceof Unreachable,
  });
}

/** Something that the user does to the node. A refusal is shown, as is the message that the action returns. */
export function useAction<Input = void>(act: (input: Input) => Promise<unknown>) {
  return useMutation({
    mutationFn: act,
    onSuccess: (outcome) => {
      if (typeof outcome === 'string') toast('good', outcome);
      return refresh();
    },
    onError: (error) => toast('error', error.message),
  });
}
