import { store } from '../components/store';

// In memory only, since a draft may hold a password.
const drafts = store<ReadonlyMap<string, unknown>>(new Map());

addEventListener('beforeunload', (event) => {
  if (drafts.get().size > 0) event.preventDefault();
});

/** Loads a new page, which holds nothing of what this user saw or typed. */
export function startAfresh() {
  drafts.set(new Map());
  location.reload();
}

/** What has been typed into a form and not saved. It survives a visit to another view, and a lost connection. */
export function useDraft<T>(key: string): [T | undefined, (draft: T | undefined) => void] {
  function set(draft: T | undefined) {
    const next = new Map(drafts.get());
    if (draft === undefined) next.delete(key);
    else next.set(key, draft);
    drafts.set(next);
  }
  return [drafts.useValue().get(key) as T | undefined, set];
}
