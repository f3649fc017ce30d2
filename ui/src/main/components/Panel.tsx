import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../i18n';
import { IconButton } from './Button';

interface Props {
  title: string;
  subtitle?: ReactNode;
  tools?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Details beside a view. */
export function Panel({ title, subtitle, tools, wide, onClose, children }: Props) {
  const { t } = useText();
  return (
    <aside className={wide ? 'panel wide nokey' : 'panel nokey'} aria-label={title}>
      <header>
        <div className="grow">
          <h2 className="clip" title={title}>
            {title}
          </h2>
          {subtitle && <div className="muted row">{subtitle}</div>}
        </div>
        {tools}
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}

export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="section" aria-label={title}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** Names with their values. Those without a value are left out. */
export function Facts({ facts }: { facts: readonly (readonly [string, ReactNode])[] }) {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value != null && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
