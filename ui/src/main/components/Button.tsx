import type { LucideIcon } from 'lucide-react';
import type { ButtonHTMLAttributes } from 'react';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: LucideIcon;
  tone?: 'primary' | 'danger' | 'quiet';
}

export function Button({ icon: Icon, tone, children, ...rest }: Props) {
  return (
    <button type="button" className={`button ${tone ?? ''}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ icon: Icon, label, ...rest }: Props & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="button quiet icon" aria-label={label} title={label} {...rest}>
      <Icon aria-hidden />
    </button>
  );
}
