import { X } from 'lucide-react';
import { useText } from '../i18n';
import { IconButton } from './Button';
import { Notice, type Tone } from './Notice';
import { store } from './store';

const SHOWN_MILLIS = 4000;
const current = store<{ tone: Tone; message: string } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says what came of an action. An error stays until it is closed or replaced. */
export function toast(tone: Tone, message: string) {
  clearTimeout(timer);
  current.set({ tone, message });
  if (tone !== 'error') timer = setTimeout(() => current.set(undefined), SHOWN_MILLIS);
}

export function Toasts() {
  const { t } = useText();
  const shown = current.useValue();
  return (
    <div className="toasts" role="status">
      {shown && (
        <Notice tone={shown.tone}>
          <div className="row">
            <span className="grow">{shown.message}</span>
            <IconButton icon={X} label={t.dismiss} onClick={() => current.set(undefined)} />
          </div>
        </Notice>
      )}
    </div>
  );
}
