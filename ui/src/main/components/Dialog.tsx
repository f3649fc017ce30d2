import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { useText } from '../i18n';
import { Button, IconButton } from './Button';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus, closes it on Escape and gives the focus back. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const { t } = useText();
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    return () => dialog?.close();
  }, []);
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
