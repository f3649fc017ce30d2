import { answer, api, Refusal } from '../api/client';
import { queries, refresh } from '../api/queries';
import type { Edit, Flow, Schemas } from '../api/types';
import { store } from '../components/store';
import { type Change, startsWith } from '../flow/tree';
import { flowQuery } from '../flow/useFlow';

export type Conflict = NonNullable<Schemas['ApiError']['conflicts']>[number];
export type Verdict = 'mine' | 'theirs' | 'later';

/** The conflict that waits for the user's verdict. */
export const dispute = store<{ conflicts: Conflict[]; settle: (verdict: Verdict) => void } | undefined>(undefined);

/** The revisions that this tab has made and can take back, and those by which it has taken some back. */
export const revisionsMade = store<Record<'undo' | 'redo', number[]>>({ undo: [], redo: [] });

export const editOf = ({ at, value }: Change): Edit =>
  value === undefined ? { op: 'remove', at } : { op: 'set', at, value };

async function adopt(request: Parameters<typeof answer<Flow>>[0]) {
  const flow = await answer(request);
  await queries.cancelQueries(flowQuery);
  queries.setQueryData(flowQuery.queryKey, flow);
  void refresh();
  return flow;
}

/** Sends a change of the flow, shows its result and makes it the next to undo. */
export async function record(request: Parameters<typeof adopt>[0]) {
  const before = queries.getQueryData(flowQuery.queryKey)?.revision;
  const flow = await adopt(request);
  if (flow.revision !== before) revisionsMade.set({ undo: [...revisionsMade.get().undo, flow.revision], redo: [] });
  return flow;
}

/** Undoing makes a revision too, and redoing undoes that one. What others have changed since is kept. */
export async function takeBack(direction: 'undo' | 'redo') {
  const number = revisionsMade.get()[direction].at(-1);
  if (number === undefined) return;
  const forget = () =>
    revisionsMade.set({ ...revisionsMade.get(), [direction]: revisionsMade.get()[direction].slice(0, -1) });
  const { revision } = await adopt(api.POST('/flow/revisions/{number}/undo', { params: { path: { number } } })).catch(
    (error: unknown) => {
      // An edit that someone else has built on must not block those before it.
      if (error instanceof Refusal && error.body.conflicts) forget();
      throw error;
    },
  );
  forget();
  const other = direction === 'undo' ? 'redo' : 'undo';
  revisionsMade.set({ ...revisionsMade.get(), [other]: [...revisionsMade.get()[other], revision] });
}

/** Asks the user about a refusal that is a conflict, and throws any other again. */
async function judge(error: unknown) {
  const conflicts = error instanceof Refusal ? error.body.conflicts : undefined;
  if (!conflicts?.length) throw error;
  const { revision } = await queries.query({ ...flowQuery, staleTime: 0 });
  const verdict = await new Promise<Verdict>((settle) => dispute.set({ conflicts, settle }));
  dispute.set(undefined);
  return { verdict, conflicts, revision };
}

/** Saves edits that were made to the revision `base`. False if the user has put off a conflict. */
export async function saveEdits(base: number, edits: Edit[]): Promise<boolean> {
  try {
    if (edits.length > 0) await record(api.PATCH('/flow', { body: { base, edits } }));
    return true;
  } catch (error) {
    const { verdict, conflicts, revision } = await judge(error);
    const undisputed = ({ at = [] }: Edit) =>
      !conflicts.some((one) => startsWith(at, one.at) || startsWith(one.at, at));
    return verdict !== 'later' && saveEdits(revision, verdict === 'mine' ? edits : edits.filter(undisputed));
  }
}

/** Saves the whole text. False unless it was saved, so that the user keeps a text that lost a conflict. */
export async function saveText(base: number, text: string): Promise<boolean> {
  try {
    await record(api.PUT('/flow', { body: { base, text } }));
    return true;
  } catch (error) {
    const { verdict, conflicts, revision } = await judge(error);
    // With a newer base, the text would also take back the other person's undisputed changes.
    const mine = conflicts.map(({ at, yours }) => editOf({ at, value: yours as Change['value'] }));
    return verdict === 'mine' && (await saveEdits(revision, mine)) && saveText(base, text);
  }
}
