import { store } from '../components/store';

/** A choice that this browser remembers, and shows as an attribute of the page's root element. */
function preference<T extends string>(attribute: string, choices: readonly T[], initial: T) {
  const key = `millrace.${attribute}`;
  const chosen = store(choices.find((choice) => choice === localStorage.getItem(key)) ?? initial);
  document.documentElement.setAttribute(attribute, chosen.get());

  function set(next: T) {
    localStorage.setItem(key, next);
    document.documentElement.setAttribute(attribute, next);
    chosen.set(next);
  }
  return function usePreference() {
    return [chosen.useValue(), set] as const;
  };
}

export const useTheme = preference(
  'data-theme',
  ['light', 'dark'],
  matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
);

export const useLanguage = preference('lang', ['en', 'ko'], navigator.language.startsWith('ko') ? 'ko' : 'en');
