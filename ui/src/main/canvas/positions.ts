import { answer, api } from '../api/client';
import { useAction } from '../api/queries';
import type { Schemas } from '../api/types';

/** Keeps nodes where they were moved to, for everyone, or hands a group back to the automatic layout. */
export const useMove = () => useAction((body: Schemas['Moves']) => answer(api.PUT('/flow/positions', { body })));
