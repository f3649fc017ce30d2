import type { LucideIcon } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton } from './Button';
import { FormDialog } from './Dialog';

interface Props {
  icon: LucideIcon;
  label: string;
  consequence: string;
  iconOnly?: boolean;
  disabled?: boolean;
  onConfirm: () => void;
}

/** A button for what cannot be undone. It first says what will happen. */
export function ConfirmButton({ icon, label, consequence, iconOnly, disabled, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  const opener = { icon, disabled, onClick: () => setAsking(true) };
  return (
    <>
      {iconOnly ? <IconButton label={label} {...opener} /> : <Button {...opener}>{label}</Button>}
      {asking && (
        <FormDialog
          title={label}
          action={label}
          danger
          onClose={() => setAsking(false)}
          onSubmit={() => {
            setAsking(false);
            onConfirm();
          }}
        >
          <p>{consequence}</p>
        </FormDialog>
      )}
    </>
  );
}
