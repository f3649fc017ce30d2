import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n';
import { Button } from './Button';

export interface Column<Row> {
  id: string;
  title: string;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable. */
  sort?: (row: Row) => string | number;
  numeric?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
  selected?: (row: Row) => boolean;
  /** A short cut for the mouse. Each such row also holds a link or a button, for the keyboard. */
  onPick?: (row: Row) => void;
  empty?: string;
}

const PAGE = 100;
let collator: Intl.Collator | undefined;

function compare(a: string | number, b: string | number) {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b));
}

export function Table<Row>({ label, columns, rows, rowKey, selected, onPick, empty }: Props<Row>) {
  const { t } = useText();
  const [order, setOrder] = useState<{ id: string; descending: boolean }>();
  const [shown, setShown] = useState(PAGE);
  const key = columns.find((column) => column.id === order?.id)?.sort;
  const sorted = key ? rows.toSorted((a, b) => compare(key(a), key(b)) * (order?.descending ? -1 : 1)) : rows;
  const Arrow = order?.descending ? ArrowDown : ArrowUp;

  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ id, title, sort, numeric = false }) => (
              <th
                key={id}
                className={numeric ? 'numeric' : undefined}
                aria-sort={order?.id === id ? (order.descending ? 'descending' : 'ascending') : undefined}
              >
                {sort ? (
                  <button
                    type="button"
                    onClick={() => setOrder({ id, descending: order?.id === id ? !order.descending : numeric })}
                  >
                    {title}
                    {order?.id === id && <Arrow aria-hidden />}
                  </button>
                ) : (
                  title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className={onPick && 'pickable'}>
          {sorted.slice(0, shown).map((row, index) => (
            <tr
              key={rowKey(row, index)}
              aria-current={selected?.(row)}
              onClick={(event) => {
                if (!(event.target as Element).closest('a, button, dialog')) onPick?.(row);
              }}
            >
              {columns.map(({ id, cell, numeric }) => (
                <td key={id} className={numeric ? 'numeric' : undefined}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="table-note">{empty ?? t.nothing}</p>}
      {rows.length > shown && (
        <p className="table-note">
          <Button onClick={() => setShown(shown + PAGE * 4)}>{t.showMore(rows.length - shown)}</Button>
        </p>
      )}
    </div>
  );
}
