import { Button } from '../components/Button';
import { Dialog } from '../components/Dialog';
import { Table } from '../components/Table';
import { spell } from '../flow/tree';
import { useText } from '../i18n';
import { dispute } from './changes';

/** A field's value on one side of a conflict or of a comparison. */
export function Value({ value }: { value: unknown }) {
  const { t } = useText();
  return value == null ? <span className="muted">{t.notSet}</span> : <code className="cause">{spell(value)}</code>;
}

export function ConflictDialog() {
  const { t } = useText();
  const open = dispute.useValue();
  if (!open) return null;
  const authors = [...new Set(open.conflicts.map(({ author }) => author))].join(', ');
  return (
    <Dialog wide title={t.conflict} onClose={() => open.settle('later')}>
      <div className="dialog-body stack">
        <p>{t.conflictExplained(authors)}</p>
        <Table
          label={t.conflict}
          rows={open.conflicts}
          rowKey={(_, index) => index}
          columns={[
            { id: 'field', title: t.field, cell: ({ at }) => at.join(' › ') },
            { id: 'base', title: t.before, cell: ({ base }) => <Value value={base} /> },
            { id: 'theirs', title: t.theirs, cell: ({ theirs }) => <Value value={theirs} /> },
            { id: 'yours', title: t.yours, cell: ({ yours }) => <Value value={yours} /> },
          ]}
        />
      </div>
      <footer className="actions">
        <Button onClick={() => open.settle('theirs')}>{t.keepTheirs}</Button>
        <Button tone="primary" onClick={() => open.settle('mine')}>
          {t.saveMine}
        </Button>
      </footer>
    </Dialog>
  );
}
