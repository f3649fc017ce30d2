import { useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'react-router';

/** The value once it has stopped changing. */
export function useSettled<T>(value: T, millis = 350) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), millis);
    return () => clearTimeout(timer);
  }, [value, millis]);
  return settled;
}

/** The query of the view's URL, which holds whatever a link to the view should bring back. */
export function useUrl() {
  const [query, setQuery] = useSearchParams();
  function change(changes: Record<string, string | undefined>, options?: { replace: boolean }) {
    const next = new URLSearchParams(query);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setQuery(next, options);
  }
  return {
    get: (name: string) => query.get(name) ?? undefined,
    oneOf: <T extends string>(name: string, choices: readonly [T, ...T[]]) =>
      choices.find((choice) => choice === query.get(name)) ?? choices[0],
    change,
  };
}

/** Calls the action on a key such as `a` or `mod+shift+z`, unless the user is typing, or a dialog or the login is open. */
export function useShortcut(keys: string, action: () => void) {
  const act = useEffectEvent(action);
  useEffect(() => {
    function listen(event: KeyboardEvent) {
      const modifier = event.ctrlKey || event.metaKey;
      // With a Korean layout, the key of A gives a jamo.
      const key = /^[\x20-\x7e]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
      const pressed = `${modifier ? 'mod+' : ''}${modifier && event.shiftKey ? 'shift+' : ''}${key.toLowerCase()}`;
      const typing = (event.target as Element).closest('input, textarea, select, [contenteditable]');
      const covered = document.querySelector('dialog, .login');
      if (pressed === keys && !event.altKey && (!typing || keys === 'mod+k') && !covered) {
        event.preventDefault();
        act();
      }
    }
    document.addEventListener('keydown', listen);
    return () => document.removeEventListener('keydown', listen);
  }, [keys]);
}
