import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { Link } from 'react-router';
import { NodeSettings } from '../access/NodeSettings';
import { addressOf, answer, api } from '../api/client';
import { useMay } from '../api/session';
import { useStatus } from '../api/status';
import type { Schemas } from '../api/types';
import { Doc } from '../components/Doc';
import { Loaded } from '../components/Loaded';
import { Badge, Notice } from '../components/Notice';
import { Section } from '../components/Panel';
import { Table } from '../components/Table';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { DiskUse } from './DiskUse';

const TONES = { problem: 'error', warning: 'warning', note: 'info' } as const;

export function HealthView() {
  const { t } = useText();
  const may = useMay();
  const doctor = useQuery({ queryKey: ['doctor'], queryFn: () => answer(api.GET('/doctor')), refetchInterval: 5000 });
  const bundle = (
    <a className="link row" href={addressOf('/doctor/bundle')} download>
      <Download aria-hidden />
      {t.diagnostics}
    </a>
  );
  return (
    <div className="page stack cards">
      <h1 className="unseen">{t.views.health}</h1>
      <div className="columns">
        <div className="stack">
          <Section title={t.findings} tools={may.edit && bundle}>
            <Loaded query={doctor}>{({ findings }) => <Findings findings={findings} />}</Loaded>
          </Section>
          <Alerts />
          <Bulletins />
          <Destinations />
        </div>
        <div className="stack">
          <Section title={t.diskUse}>
            <Loaded query={doctor}>{({ disk }) => <DiskUse disk={disk} />}</Loaded>
          </Section>
          {may.edit && (
            <Section title={t.retention}>
              <NodeSettings prefix="storage." />
            </Section>
          )}
        </div>
      </div>
    </div>
  );
}

function Findings({ findings }: { findings: Schemas['Finding'][] }) {
  const { t } = useText();
  if (findings.length === 0) return <Notice tone="good">{t.allWell}</Notice>;
  return findings.map(({ severity, cause, processor, summary, advice }, index) => (
    <Notice key={index} tone={TONES[severity]}>
      <p>{summary}</p>
      <ul className="advice">
        {advice.map((sentence) => (
          <li key={sentence}>
            <Doc text={sentence} />
          </li>
        ))}
      </ul>
      {processor && (
        <p>
          <Link to={cause === 'failures' ? links.failures(processor) : links.processor(processor, 'status')}>
            {t.openNamed(processor)}
          </Link>
        </p>
      )}
    </Notice>
  ));
}

function Alerts() {
  const { t, f } = useText();
  const query = useQuery({ queryKey: ['alerts'], queryFn: () => answer(api.GET('/alerts')), refetchInterval: 5000 });
  if (!query.data?.alerts.length) return null;
  return (
    <Section title={t.alerts}>
      <Table
        label={t.alerts}
        rows={query.data.alerts}
        rowKey={({ kind, subject }) => `${kind} ${subject}`}
        columns={[
          { id: 'since', title: t.since, cell: ({ since }) => <span className="nowrap">{f.time(since)}</span> },
          { id: 'message', title: t.message, cell: ({ message }) => <span className="cause">{message}</span> },
        ]}
      />
    </Section>
  );
}

function Bulletins() {
  const { t, f } = useText();
  const query = useQuery({
    queryKey: ['bulletins'],
    queryFn: () => answer(api.GET('/bulletins')),
    refetchInterval: 5000,
  });
  return (
    <Section title={t.bulletins}>
      <Loaded query={query}>
        {({ bulletins }) => (
          <Table
            label={t.bulletins}
            rows={bulletins.toSorted((a, b) => b.id - a.id)}
            rowKey={({ id }) => id}
            empty={t.noBulletins}
            columns={[
              { id: 'time', title: t.time, cell: ({ time }) => <span title={f.time(time)}>{f.clock(time)}</span> },
              {
                id: 'source',
                title: t.source,
                sort: ({ source }) => source,
                cell: ({ level, source }) => <Badge tone={level}>{source}</Badge>,
              },
              {
                id: 'message',
                title: t.message,
                cell: ({ message, count }) => (
                  <span className="cause">
                    {message} {count > 1 && <Badge>×{f.short(count)}</Badge>}
                  </span>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function Destinations() {
  const { t } = useText();
  const destinations = useStatus((status) => status.destinations) ?? [];
  return (
    <Section title={t.destinations}>
      <Table
        label={t.destinations}
        rows={destinations}
        rowKey={({ name }) => name}
        empty={t.noDestinations}
        columns={[
          {
            id: 'name',
            title: t.name,
            cell: ({ name, throttled, reason }) => (
              <span className="cause">
                {name} {throttled && <Badge tone="warning">{t.throttled}</Badge>}
                <p className="hint">{reason}</p>
              </span>
            ),
          },
          { id: 'flight', title: t.inFlight, numeric: true, cell: ({ inFlight }) => inFlight },
          { id: 'limit', title: t.limit, numeric: true, cell: ({ limit }) => limit },
          { id: 'waiting', title: t.queueKinds.input, numeric: true, cell: ({ waiting }) => waiting },
        ]}
      />
    </Section>
  );
}
