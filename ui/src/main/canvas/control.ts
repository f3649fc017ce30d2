import { answer, api } from '../api/client';
import { useAction } from '../api/queries';

/** Starts, stops or runs once a processor, or all those of a group. */
export const useControl = (path: string) =>
  useAction((route: '/start' | '/stop' | '/run-once') => answer(api.POST(route, { body: { path } })));
