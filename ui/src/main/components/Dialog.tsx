import { X } from 'lucide-react';
import { createContext, type ReactNode, useContext, useId, useLayoutEffect, useRef } from 'react';
import { useText } from '../i18n';
import { Button, IconButton } from './Button';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** True behind the login form, which an open dialog would make inert. The dialog waits, with what was typed in it. */
export const Locked = createContext(false);

/** Open for as long as it is rendered. The browser traps the focus, closes it on Escape and gives the focus back. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const { t } = useText();
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  const locked = useContext(Locked);
  useLayoutEffect(() => {
    if (locked) return undefined;
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    return () => dialog?.close();
  }, [locked]);
  return (
    <dialog
      ref={ref}
      className={wide ? 'dialog wide nokey' : 'dialog nokey'}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface FormProps extends Props {
  action: string;
  danger?: boolean;
  disabled?: boolean;
  onSubmit: () => void;
}

export function FormDialog({ action, danger, disabled, onSubmit, children, ...dialog }: FormProps) {
  const { t } = useText();
  return (
    <Dialog {...dialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit();
        }}
      >
        <div className="dialog-body stack">{children}</div>
        <footer className="actions">
          <Button onClick={dialog.onClose}>{t.cancel}</Button>
          <Button type="submit" tone={danger ? 'danger' : 'primary'} disabled={disabled}>
            {action}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
