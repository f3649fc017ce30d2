import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { Badge } from '../components/Notice';
import { Section } from '../components/Panel';
import { Table } from '../components/Table';
import { useText } from '../i18n';
import { links } from '../shell/links';

const FATE_TONES = { sent: 'good', dropped: undefined, waiting: 'warning' } as const;

/** Where a file that was read has gone, and where a file that was written came from. */
export function FileTrail({ file }: { file: string }) {
  const { t, f } = useText();
  const { data } = useQuery({
    queryKey: ['destinations', file],
    queryFn: () => answer(api.GET('/provenance/destinations', { params: { query: { file } } })),
  });
  if (!data) return null;
  if (data.destinations.length === 0) return <Sources of={{ file }} />;
  return (
    <Section title={t.wentTo} tools={!data.complete && <Badge tone="warning">{t.partial}</Badge>}>
      <div className="short">
        <Table
          label={t.wentTo}
          rows={data.destinations}
          rowKey={(_, index) => index}
          columns={[
            {
              id: 'fate',
              title: t.outcome,
              cell: ({ fate }) => <Badge tone={FATE_TONES[fate]}>{t.fates[fate]}</Badge>,
            },
            { id: 'processor', title: t.processor, cell: ({ processor }) => processor },
            {
              id: 'place',
              title: t.to,
              cell: ({ place, event }) => (
                <Link className="cause" to={links.event(event)}>
                  {place || t.details}
                </Link>
              ),
            },
            { id: 'count', title: t.flowFiles, numeric: true, cell: ({ flowFiles }) => f.count(flowFiles) },
            { id: 'size', title: t.size, numeric: true, cell: ({ bytes }) => f.bytes(bytes) },
          ]}
        />
      </div>
    </Section>
  );
}

export function Sources({ of }: { of: { file: string } | { flowFile: string } }) {
  const { t, f } = useText();
  const { data } = useQuery({
    queryKey: ['sources', of],
    queryFn: () => answer(api.GET('/provenance/sources', { params: { query: of } })),
  });
  if (!data?.sources.length) return null;
  return (
    <Section title={t.cameFrom} tools={!data.complete && <Badge tone="warning">{t.partial}</Badge>}>
      <div className="short">
        <Table
          label={t.cameFrom}
          rows={data.sources}
          rowKey={({ event }) => event}
          columns={[
            {
              id: 'address',
              title: t.source,
              cell: ({ address, event }) => (
                <Link className="cause" to={links.event(event)}>
                  {address || t.details}
                </Link>
              ),
            },
            {
              id: 'offset',
              title: t.offset,
              numeric: true,
              cell: ({ offset }) => (offset === undefined ? '' : f.count(offset)),
            },
            { id: 'size', title: t.size, numeric: true, cell: ({ length }) => f.bytes(length) },
            { id: 'time', title: t.time, numeric: true, cell: ({ time }) => f.time(time) },
          ]}
        />
      </div>
    </Section>
  );
}
