import { Link } from 'react-router';
import type { Status } from '../api/status';
import type { Schemas } from '../api/types';
import { Meter } from '../components/Meter';
import { Badge } from '../components/Notice';
import type { Column } from '../components/Table';
import type { Text } from '../i18n';
import { links } from '../shell/links';
import { amountColumn, Condition, conditionOf, numberColumn, trafficColumns } from './figures';

function linkColumn<Row>(title: string, name: (row: Row) => string, link: (row: Row) => string): Column<Row> {
  const cell = (row: Row) => (
    <Link className="clip" title={name(row)} to={link(row)}>
      {name(row)}
    </Link>
  );
  return { id: title, title, sort: name, cell };
}

function workColumns<Row extends Schemas['ProcessorView'] | Schemas['GroupView']>(text: Text): Column<Row>[] {
  const { t, f } = text;
  return [
    ...trafficColumns<Row>(text),
    numberColumn<Row>(t.read, (row) => row.fiveMinutes.readBytes, f.bytes),
    numberColumn<Row>(t.write, (row) => row.fiveMinutes.writtenBytes, f.bytes),
    numberColumn<Row>(t.taskTime, (row) => row.fiveMinutes.taskNanos / 1e6, f.duration),
    numberColumn<Row>(t.queued, (row) => row.queued.count, f.short),
    {
      ...numberColumn<Row>(t.failures, (row) => row.failures.count, f.short),
      cell: ({ failures }) => (
        <span className={failures.count > 0 ? 'bad strong' : 'muted'}>{f.short(failures.count)}</span>
      ),
    },
  ];
}

export function processorColumns(text: Text, { bottlenecks }: Status): Column<Schemas['ProcessorView']>[] {
  const { t } = text;
  return [
    linkColumn(
      t.processor,
      ({ path }) => path,
      ({ path }) => links.processor(path, 'status'),
    ),
    { id: 'type', title: t.type, sort: ({ type }) => type, cell: ({ type }) => <span className="muted">{type}</span> },
    {
      id: 'state',
      title: t.state,
      sort: conditionOf,
      cell: (row) => (
        <span className="row">
          <Condition processor={row} />
          {bottlenecks.some(({ processor }) => processor === row.path) && <Badge tone="warning">{t.bottleneck}</Badge>}
        </span>
      ),
    },
    ...workColumns<Schemas['ProcessorView']>(text),
  ];
}

export function connectionColumns(text: Text): Column<Schemas['ConnectionView']>[] {
  type Row = Schemas['ConnectionView'];
  const { t, f } = text;
  return [
    linkColumn(
      t.from,
      ({ from }) => from,
      ({ from }) => links.processor(from, 'status'),
    ),
    linkColumn(t.relationship, ({ relationship }) => relationship, links.connection),
    linkColumn(
      t.to,
      ({ to }) => to,
      ({ to }) => links.processor(to, 'status'),
    ),
    ...trafficColumns<Row>(text),
    amountColumn(text, t.queued, ({ queued }) => queued),
    { id: 'fill', title: t.fill, numeric: true, sort: ({ fill }) => fill, cell: ({ fill }) => <Meter share={fill} /> },
    numberColumn<Row>(t.oldest, ({ ageSeconds }) => ageSeconds * 1000, f.duration),
  ];
}

export function groupColumns(text: Text, name: (path: string) => string): Column<Schemas['GroupView']>[] {
  const { t } = text;
  return [
    linkColumn(
      t.group,
      ({ path }) => name(path),
      ({ path }) => links.group(path),
    ),
    {
      id: 'state',
      title: t.conditions.running,
      sort: ({ running, processors, failing }) => (running - failing) / Math.max(processors, 1),
      cell: ({ running, processors, failing }) => (
        <Badge tone={failing > 0 ? 'error' : running === processors ? 'good' : undefined}>
          {running} / {processors}
        </Badge>
      ),
    },
    ...workColumns<Schemas['GroupView']>(text),
  ];
}
