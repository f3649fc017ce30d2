import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Edit, Flow, Problem } from '../api/types';
import { toast } from '../components/toasts';
import { apply, type Change, changesBetween, startsWith, type Tree } from '../flow/tree';
import { useText } from '../i18n';
import { editOf, saveEdits } from './changes';
import { useDraft } from './drafts';
import { problemsOf, useCheck } from './useCheck';

interface Options {
  flow: Flow;
  /** Tells this form's draft from the others. */
  id: string;
  /** Where the value is written, or will be. */
  at: string[];
  saved: Tree | undefined;
  /** For a value that the flow does not have yet, or that is not saved field by field. */
  edits?: (value: Tree | undefined) => Edit[];
  /** A new component can be saved as it starts out. */
  isNew?: boolean;
  onSaved?: () => void;
}

interface Draft {
  base: number;
  changes: Change[];
}

/** A part of the flow with the user's unsaved changes on top. Fields that they have not touched stay live. */
export function useUnsaved(id: string, saved: Tree | undefined) {
  const [draft, setDraft] = useDraft<Draft>(id);
  return { draft, setDraft, value: (draft?.changes ?? []).reduce(apply, saved) };
}

export function useForm({ flow, id, at, saved, edits: makeEdits, isNew = false, onSaved }: Options) {
  const { t } = useText();
  const { draft, setDraft, value } = useUnsaved(id, saved);
  const [tried, setTried] = useState(false);
  const base = isNew || !draft ? flow.revision : draft.base;
  const edits = makeEdits?.(value) ?? (draft?.changes ?? []).map((one) => editOf({ ...one, at: [...at, ...one.at] }));
  const checked = useCheck(draft || isNew ? { base, edits } : undefined);
  const saving = useMutation({
    mutationFn: () => saveEdits(base, edits),
    onMutate: () => setTried(true),
    onSuccess: (done) => {
      if (!done) return;
      setDraft(undefined);
      toast('good', t.saved);
      onSaved?.();
    },
  });

  const refused = problemsOf(saving.error);
  const here = (problem: Problem) => startsWith(problem.at, at);
  // Until they try to save, the user of a new form is not told about what they have not got to yet.
  const due = ({ at: place }: Problem) =>
    !isNew || tried || draft?.changes.some((change) => startsWith(place, [...at, ...change.at.slice(0, 1)]));
  const problems = (refused ?? (draft || isNew ? checked : flow.problems))
    .filter((problem) => (here(problem) || problem.severity === 'error') && due(problem))
    .map((problem) => ({ ...problem, at: here(problem) ? problem.at.slice(at.length) : [] }));

  return {
    value,
    problems,
    dirty: draft !== undefined || isNew,
    busy: saving.isPending,
    failure: refused ? undefined : saving.error?.message,
    save: () => saving.mutate(),
    change: (next: Tree | undefined) => {
      const changes = changesBetween(saved, next);
      setDraft(changes.length > 0 ? { base, changes } : undefined);
      saving.reset();
    },
    discard: () => {
      setDraft(undefined);
      saving.reset();
    },
  };
}

export type Form = ReturnType<typeof useForm>;
