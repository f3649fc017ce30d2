import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { answer, api, Refusal } from '../api/client';
import type { Problem, Schemas } from '../api/types';
import { useSettled } from '../components/hooks';

const NO_PROBLEMS: Problem[] = [];

export const problemsOf = (error: Error | null) => (error instanceof Refusal ? error.body.problems : undefined);

/** What the node would say to a draft, asked once the typing pauses. A conflict is left for the saving to show. */
export function useCheck(draft: Schemas['FlowDraft'] | undefined): Problem[] {
  const body = useSettled(draft && JSON.stringify(draft));
  const { data, error } = useQuery({
    queryKey: ['check', body],
    queryFn: () => answer(api.POST('/flow/check', { body: JSON.parse(body ?? '') as Schemas['FlowDraft'] })),
    enabled: body !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { fixed: true },
  });
  return (draft && body ? (problemsOf(error) ?? data?.problems) : undefined) ?? NO_PROBLEMS;
}
