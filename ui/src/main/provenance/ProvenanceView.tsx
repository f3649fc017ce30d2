import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { useStatus } from '../api/status';
import { Button } from '../components/Button';
import { SelectField, TextField } from '../components/Field';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Pager, usePages } from '../components/Pager';
import { type Column, Table } from '../components/Table';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { EventPanel } from './EventPanel';
import { briefDetail, EVENT_TYPES, EventType, fileOf, type StoredEvent } from './events';
import { FileTrail } from './Trails';

const FILTERS = ['filename', 'processor', 'type', 'flowFile', 'attribute', 'from', 'to'] as const;

type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

/** The inputs give local times. Any other text is passed on, for the node to refuse with its reason. */
const instant = (local?: string) => local && (Number.isNaN(Date.parse(local)) ? local : new Date(local).toISOString());

export function ProvenanceView() {
  const { t } = useText();
  const url = useUrl();
  const [searches, setSearches] = useState(0);
  const filters: Filters = Object.fromEntries(FILTERS.map((name) => [name, url.get(name)]));
  const key = JSON.stringify(filters);
  const event = url.get('event');
  return (
    <div className="split">
      <div className="page stack">
        <h1 className="unseen">{t.views.provenance}</h1>
        <FilterForm
          key={key}
          filters={filters}
          onSearch={(next) => {
            url.change({ ...next, event: undefined });
            setSearches(searches + 1);
          }}
        />
        {filters.filename && <FileTrail file={filters.filename} />}
        <Events key={`${key} ${searches}`} filters={filters} />
      </div>
      {event && <EventPanel key={event} id={event} lineage onClose={() => url.change({ event: undefined })} />}
    </div>
  );
}

function FilterForm({ filters, onSearch }: { filters: Filters; onSearch: (filters: Filters) => void }) {
  const { t } = useText();
  const [typed, setTyped] = useState(filters);
  const paths = useStatus(({ processors }) => processors.map(({ path }) => path)) ?? [];
  const bind = (name: keyof Filters) => ({
    value: typed[name] ?? '',
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  return (
    <form
      className="filters"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(Object.fromEntries(FILTERS.map((name) => [name, typed[name]?.trim()])));
      }}
    >
      <TextField label={t.fileName} {...bind('filename')} />
      <TextField label={t.processor} list="processors" {...bind('processor')} />
      <datalist id="processors">
        {paths.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      <SelectField
        label={t.event}
        options={['', ...EVENT_TYPES]}
        names={(type) => EVENT_TYPES.filter((one) => one === type).map((one) => t.eventTypes[one])[0] ?? t.any}
        {...bind('type')}
      />
      <TextField label={t.flowFileId} {...bind('flowFile')} />
      <TextField label={t.attribute} placeholder="name=value" {...bind('attribute')} />
      <TextField label={t.since} type="datetime-local" {...bind('from')} />
      <TextField label={t.until} type="datetime-local" {...bind('to')} />
      <Button type="submit" tone="primary" icon={Search}>
        {t.search}
      </Button>
    </form>
  );
}

function Events({ filters }: { filters: Filters }) {
  const { t, f } = useText();
  const url = useUrl();
  const pages = usePages<string>();
  const search = {
    ...filters,
    type: EVENT_TYPES.find((type) => type === filters.type),
    attribute: filters.attribute ? [filters.attribute] : undefined,
    from: instant(filters.from),
    to: instant(filters.to),
    before: pages.start,
  };
  const query = useQuery({
    queryKey: ['events', search],
    queryFn: () => answer(api.GET('/provenance/events', { params: { query: search } })),
    meta: { fixed: true },
  });
  const open = url.get('event');
  const show = ({ id }: StoredEvent) => url.change({ event: id }, { replace: true });
  const text = (
    id: string,
    title: string,
    value: (event: StoredEvent) => string,
    shown = value,
  ): Column<StoredEvent> => ({
    id,
    title,
    cell: (event) => (
      <span className="clip" title={value(event)}>
        {shown(event)}
      </span>
    ),
  });
  const columns: Column<StoredEvent>[] = [
    {
      id: 'time',
      title: t.time,
      cell: (event) => (
        <button type="button" className="link numeric" onClick={() => show(event)}>
          {f.time(event.time)}
        </button>
      ),
    },
    { id: 'type', title: t.event, cell: (event) => <EventType event={event} /> },
    text('processor', t.processor, ({ processor }) => processor),
    ...(open ? [] : [text('file', t.fileName, fileOf), text('detail', t.details, ({ detail }) => detail, briefDetail)]),
    { id: 'size', title: t.size, numeric: true, cell: ({ size }) => f.bytes(size) },
    {
      id: 'lineage',
      title: t.lineage,
      numeric: true,
      cell: ({ flowFile, id }) => <Link to={links.lineage(flowFile, id)}>{t.follow}</Link>,
    },
  ];
  return (
    <Loaded query={query}>
      {({ events, next }) => (
        <>
          <Table
            label={t.events}
            rows={events}
            columns={columns}
            rowKey={({ id }) => id}
            selected={({ id }) => id === open}
            onPick={show}
            empty={next ? t.searchGoesOn : t.noEvents}
          />
          <Pager pages={pages} next={next} />
        </>
      )}
    </Loaded>
  );
}
