import { useLanguage } from '../shell/preferences';
import { en } from './en';
import { formats } from './formats';
import { ko } from './ko';

const languages = {
  en: { t: en, f: formats('en') },
  ko: { t: ko, f: formats('ko') },
};

/** The words (`t`) and the number and time formats (`f`) of one language. */
export type Text = typeof languages.en;

export function useText(): Text {
  return languages[useLanguage()[0]];
}

/** For code outside of components. */
export function textNow(): Text {
  return document.documentElement.lang === 'ko' ? languages.ko : languages.en;
}
