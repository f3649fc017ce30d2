import { queryOptions, useQuery } from '@tanstack/react-query';
import { answer, api } from './client';

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: () => answer(api.GET('/session')),
  staleTime: Infinity,
});

/** What the user's role allows. The node checks again; this only spares them controls that would be refused. */
export function useMay() {
  const role = useQuery(sessionQuery).data?.role;
  const actAs = (least: 'operator' | 'admin') => role === least || role === 'admin';
  return { operate: actAs('operator'), edit: actAs('admin'), actAs };
}
