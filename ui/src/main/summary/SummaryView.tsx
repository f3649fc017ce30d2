import { useQuery } from '@tanstack/react-query';
import { ChartLine } from 'lucide-react';
import { statusQuery } from '../api/status';
import { IconButton } from '../components/Button';
import { Choice } from '../components/Choice';
import { Filter } from '../components/Field';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { matches } from '../components/rank';
import { type Column, Table } from '../components/Table';
import { useText } from '../i18n';
import { Charts } from './Charts';
import { connectionColumns, groupColumns, processorColumns } from './columns';

const KINDS = ['processor', 'connection', 'group'] as const;

export function SummaryView() {
  const text = useText();
  const { t } = text;
  const url = useUrl();
  const query = useQuery(statusQuery);
  const kind = url.oneOf('of', KINDS);
  const search = url.get('q') ?? '';
  const charted = url.get('id');

  function table<Row>(rows: Row[], columns: Column<Row>[], id: (row: Row) => string, more?: (row: Row) => string) {
    const chart = (row: Row) => url.change({ id: id(row) === charted ? undefined : id(row) }, { replace: true });
    const cell = (row: Row) => (
      <IconButton
        icon={ChartLine}
        label={t.chartOf(id(row))}
        aria-pressed={id(row) === charted}
        onClick={() => chart(row)}
      />
    );
    return (
      <Table
        key={kind}
        label={t.kinds[kind]}
        rows={rows.filter((row) => matches(search, id(row), more?.(row) ?? ''))}
        columns={[...columns, { id: 'chart', title: t.chart, numeric: true, cell }]}
        rowKey={id}
        selected={(row) => id(row) === charted}
        onPick={chart}
        empty={search ? t.noMatch : undefined}
      />
    );
  }

  return (
    <div className="page stack">
      <h1 className="unseen">{t.views.summary}</h1>
      <div className="cards">
        <Charts title={charted ?? t.wholeFlow} kind={charted ? kind : 'group'} id={charted ?? ''} />
      </div>
      <div className="row">
        <Choice
          label={t.views.summary}
          options={KINDS}
          names={(name) => t.kinds[name]}
          value={kind}
          onChange={(of) => url.change({ of, id: undefined })}
        />
        <span className="grow muted">{t.fiveMinuteNote}</span>
        <Filter label={t.filter} value={search} onChange={(q) => url.change({ q }, { replace: true })} />
      </div>
      <Loaded query={query}>
        {(status) =>
          kind === 'processor'
            ? table(
                status.processors,
                processorColumns(text, status),
                ({ path }) => path,
                ({ type }) => type,
              )
            : kind === 'connection'
              ? table(status.connections, connectionColumns(text), ({ id }) => id)
              : table(status.groups, groupColumns(text, String), ({ path }) => path)
        }
      </Loaded>
    </div>
  );
}
