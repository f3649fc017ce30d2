import { queryOptions, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { answer, api } from '../api/client';
import { useMay } from '../api/session';
import { useStatus } from '../api/status';

/** Moved nodes and a faulty file make no revision, so they are found only by asking again. */
const RECHECK_MILLIS = 15_000;

export const flowQuery = queryOptions({
  queryKey: ['flow'],
  queryFn: () => answer(api.GET('/flow')),
  staleTime: Infinity,
});

export const useFlow = () => useQuery(flowQuery);

export function useCatalog() {
  return useQuery({
    queryKey: ['catalog'],
    queryFn: () => answer(api.GET('/catalog')),
    staleTime: Infinity,
    gcTime: Infinity,
    meta: { fixed: true },
  });
}

/** Whether both the user's role and the kind of file allow edits. */
export function useEditable() {
  const editable = useFlow().data?.editable ?? false;
  return useMay().edit && editable;
}

/** Fetches the flow again when the status shows that someone has changed it. */
export function useFlowWatch(enabled: boolean) {
  const { data, refetch } = useQuery({ ...flowQuery, refetchInterval: enabled && RECHECK_MILLIS });
  const running = useStatus((status) => status.revision);
  const shown = data?.revision;
  useEffect(() => {
    if (shown !== undefined && running !== undefined && running > shown) void refetch();
  }, [running, shown, refetch]);
}
