import { answer, api } from '../api/client';
import { useAction } from '../api/queries';
import type { Flow, Schemas } from '../api/types';
import { isSortingGroup } from '../flow/document';

const put = (body: Schemas['Moves']) => answer(api.PUT('/flow/positions', { body }));

/** Keeps nodes where they were moved to, for everyone. */
export const useMove = () => useAction(put);

/** Hands a group's canvas back to the automatic layout. */
export function useArrange(flow: Flow, group: string) {
  const drawnHere = flow.groups.filter(({ path }) => path === group || (group === '' && isSortingGroup(flow, path)));
  return useAction(() => Promise.all(drawnHere.map(({ path }) => put({ reset: path }))));
}
