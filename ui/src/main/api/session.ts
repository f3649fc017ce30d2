import { queryOptions, useQuery } from '@tanstack/react-query';
import { answer, api } from './client';

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  // The role outlasts a login that runs out, so that the forms which it opened stay behind the login's own.
  queryFn: async ({ client, queryKey }) => {
    const session = await answer(api.GET('/session'));
    return { ...session, role: session.role ?? client.getQueryData<typeof session>(queryKey)?.role };
  },
  staleTime: Infinity,
});

/** What the user's role allows. The node checks again; this only spares them controls that would be refused. */
export function useMay() {
  const role = useQuery(sessionQuery).data?.role;
  const actAs = (least: 'operator' | 'admin') => role === least || role === 'admin';
  return { operate: actAs('operator'), edit: actAs('admin'), actAs };
}
