import { useQuery } from '@tanstack/react-query';
import { ArrowLeft, ArrowRight, Eraser, Spline } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { useAction } from '../api/queries';
import { useMay } from '../api/session';
import { useStatus } from '../api/status';
import type { Flow, Processor, Schemas } from '../api/types';
import { Button } from '../components/Button';
import { ConfirmButton } from '../components/ConfirmButton';
import { Loaded } from '../components/Loaded';
import { Meter } from '../components/Meter';
import { Notice } from '../components/Notice';
import { Pager, usePages } from '../components/Pager';
import { Facts, Section } from '../components/Panel';
import { ConnectDialog } from '../editing/dialogs';
import { refer } from '../flow/paths';
import { useEditable } from '../flow/useFlow';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { Charts } from '../summary/Charts';
import { Tiles } from '../summary/figures';

interface Props {
  flow: Flow;
  processor: Processor;
  figures: Schemas['ProcessorView'];
}

export function ProcessorStatus({ flow, processor, figures }: Props) {
  const { t, f } = useText();
  const { operate } = useMay();
  const { path, problem, failures, bulletin, lag } = figures;
  const bottleneck = useStatus(({ bottlenecks }) => bottlenecks.find((one) => one.processor === path));
  const counters = Object.entries(figures.counters).map(([name, value]) => [name, f.count(value)] as const);
  return (
    <div className="panel-body stack">
      {bottleneck && (
        <Notice tone="warning">
          <p className="strong">{t.bottleneck}</p>
          <p>{bottleneck.reason}</p>
        </Notice>
      )}
      {problem && !bottleneck?.reason.includes(problem) && <Notice tone="error">{problem}</Notice>}
      {failures.count > 0 && (
        <Notice tone="error">
          <p>
            <Link className="strong" to={links.failures(path)}>
              {t.failuresWaiting(failures.count)}
            </Link>
          </p>
          <p>{figures.lastFailure}</p>
        </Notice>
      )}
      {bulletin && !problem && failures.count === 0 && (
        <Notice tone={bulletin.level}>{`${f.clock(bulletin.time)} ${bulletin.message}`}</Notice>
      )}
      <Section title={t.lastFiveMinutes} tools={operate && <Link to={links.events(path)}>{t.views.provenance}</Link>}>
        <Tiles work={figures.fiveMinutes} queued={figures.queued} />
      </Section>
      <Facts
        facts={[
          [t.afterCrash, t.guarantees[processor.guarantee]],
          [t.behind, lag && (lag.unit === 'bytes' ? f.bytes(lag.amount) : `${f.count(lag.amount)} ${lag.unit}`)],
          [t.queueKinds.held, figures.held.count > 0 && t.flowFileCount(figures.held.count)],
          ...Object.entries(figures.reports),
        ]}
      />
      {counters.length > 0 && (
        <Section title={t.counters}>
          <Facts facts={counters} />
        </Section>
      )}
      <Connections flow={flow} processor={processor} />
      {operate && <State path={path} running={figures.state === 'running'} />}
      <Charts title={t.overTime} kind="processor" id={path} />
    </div>
  );
}

function Connections({ flow, processor: { path, group } }: Omit<Props, 'figures'>) {
  const { t, f } = useText();
  const editable = useEditable();
  const [connecting, setConnecting] = useState(false);
  const connections =
    useStatus((status) => status.connections.filter(({ from, to }) => from === path || to === path)) ?? [];
  const connect = (
    <Button icon={Spline} onClick={() => setConnecting(true)}>
      {t.connect}
    </Button>
  );
  return (
    <Section title={t.kinds.connection} tools={editable && connect}>
      {connections.length === 0 && <p className="muted">{t.none}</p>}
      {connections.map(({ id, from, to, relationship, queued, fill }) => (
        <Link key={id} className="row entry" to={links.canvas(group, { connection: id })}>
          {from === path ? <ArrowRight aria-label={t.to} /> : <ArrowLeft aria-label={t.from} />}
          <span className="grow clip">
            {refer(from === path ? to : from, group)} <span className="muted">{relationship}</span>
          </span>
          <span className="numeric muted">{f.short(queued.count)}</span>
          <Meter share={fill} />
        </Link>
      ))}
      {connecting && <ConnectDialog flow={flow} from={path} onClose={() => setConnecting(false)} />}
    </Section>
  );
}

/** The positions and watermarks that a processor keeps. Nothing is fetched until it is opened. */
function State({ path, running }: { path: string; running: boolean }) {
  const { t } = useText();
  const [open, setOpen] = useState(false);
  const pages = usePages<string>();
  const query = useQuery({
    queryKey: ['state', path, pages.start],
    queryFn: () => answer(api.GET('/state', { params: { query: { path, start: pages.start } } })),
    enabled: open,
  });
  const clear = useAction(() => answer(api.DELETE('/state', { params: { query: { path } } })));
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t.storedState}</summary>
      <Loaded query={query}>
        {({ entries, next }) =>
          entries.length === 0 ? (
            <p className="muted">{t.none}</p>
          ) : (
            <div className="stack">
              <Facts facts={entries.map(({ key, value }) => [key, value])} />
              <Pager pages={pages} next={next} />
              <div className="row">
                <ConfirmButton
                  icon={Eraser}
                  label={t.clearState}
                  consequence={t.clearStateWarning}
                  disabled={running}
                  onConfirm={() => clear.mutate()}
                />
                {running && <span className="hint">{t.stopFirst}</span>}
              </div>
            </div>
          )
        }
      </Loaded>
    </details>
  );
}
