import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n';
import { IconButton } from './Button';

/** Walks through pages of which each names the start of the next. Only one page is held at a time. */
export function usePages<Start>() {
  const [starts, setStarts] = useState<Start[]>([]);
  return {
    start: starts.at(-1),
    back: starts.length > 0 ? () => setStarts(starts.slice(0, -1)) : undefined,
    forward: (next: Start) => setStarts([...starts, next]),
  };
}

interface Props<Start> {
  pages: ReturnType<typeof usePages<Start>>;
  next: Start | null | undefined;
  children?: ReactNode;
}

export function Pager<Start>({ pages, next, children }: Props<Start>) {
  const { t } = useText();
  if (!pages.back && next == null) return null;
  return (
    <div className="row">
      <span className="grow muted">{children}</span>
      <IconButton icon={ChevronLeft} label={t.previousPage} disabled={!pages.back} onClick={pages.back} />
      <IconButton
        icon={ChevronRight}
        label={t.nextPage}
        disabled={next == null}
        onClick={next == null ? undefined : () => pages.forward(next)}
      />
    </div>
  );
}
