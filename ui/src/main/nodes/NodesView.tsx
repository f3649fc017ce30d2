import { useQuery } from '@tanstack/react-query';
import { LogOut, Play, Server, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { POLL_MILLIS, useAction } from '../api/queries';
import { useMay } from '../api/session';
import type { Schemas } from '../api/types';
import { Button } from '../components/Button';
import { ConfirmButton } from '../components/ConfirmButton';
import { Doc } from '../components/Doc';
import { Loaded } from '../components/Loaded';
import { Meter } from '../components/Meter';
import { Badge, Empty, Notice } from '../components/Notice';
import { type Column, Table } from '../components/Table';
import { useText } from '../i18n';
import { links } from '../shell/links';

type Node = Schemas['NodeView'];
type Figures = Schemas['NodeFigures'];

const FIRST_SOURCES = 5;
const TONES = { up: 'good', draining: 'info', stopped: undefined, lost: 'error', unknown: 'warning' } as const;

const runs = (state: Node['state']) => state === 'up' || state === 'draining';

export function NodesView() {
  const { t } = useText();
  const query = useQuery({
    queryKey: ['nodes'],
    queryFn: () => answer(api.GET('/nodes')),
    refetchInterval: POLL_MILLIS,
  });
  return (
    <div className="page stack nodes">
      <h1 className="unseen">{t.views.nodes}</h1>
      <Loaded query={query}>
        {({ cluster, outage, nodes }) =>
          cluster === undefined ? (
            <Empty icon={Server} title={t.noCluster}>
              <Doc text={t.noClusterHint} />
            </Empty>
          ) : (
            <>
              <header>
                <h2>{t.clusterNamed(cluster)}</h2>
                <p className="muted">{t.nodesRunning(nodes.filter(({ state }) => runs(state)).length, nodes.length)}</p>
              </header>
              {outage && (
                <Notice tone="error">
                  <p>{t.kafkaDown}</p>
                  <p>{outage}</p>
                </Notice>
              )}
              <Nodes nodes={nodes} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function Nodes({ nodes }: { nodes: Node[] }) {
  const { t, f } = useText();
  const may = useMay();
  const figure = (title: string, value: (figures: Figures) => number, cell: (figures: Figures) => ReactNode) => ({
    id: title,
    title,
    numeric: true,
    sort: ({ figures }: Node) => (figures ? value(figures) : -1),
    cell: ({ figures }: Node) => (figures ? cell(figures) : <span className="muted">–</span>),
  });
  const amount = (title: string, of: (figures: Figures) => Schemas['Amount']) =>
    figure(
      title,
      (figures) => of(figures).bytes,
      (figures) => (
        <>
          <p className={of(figures).count === 0 ? 'muted' : undefined}>{f.short(of(figures).count)}</p>
          <p className="hint">{f.bytes(of(figures).bytes)}</p>
        </>
      ),
    );
  const share = (title: string, of: (figures: Figures) => number) =>
    figure(title, of, (figures) => (
      <>
        <p>{f.percent(of(figures))}</p>
        <Meter share={of(figures)} warnAt={0.8} />
      </>
    ));
  const columns: Column<Node>[] = [
    {
      id: 'name',
      title: t.name,
      sort: ({ name }) => name,
      cell: ({ id, name, address }) => (
        <>
          <strong title={id}>{name}</strong>
          <p className="hint">{address}</p>
        </>
      ),
    },
    { id: 'state', title: t.nodeState, sort: ({ state }) => state, cell: (node) => <State node={node} /> },
    {
      id: 'sources',
      title: t.nodeSources,
      sort: ({ sources }) => sources.length,
      cell: (node) => <Sources {...node} />,
    },
    { id: 'revision', title: t.flowRevision, numeric: true, cell: ({ revision }) => revision },
    amount(t.nodeIn, ({ rates }) => ({ count: rates.in, bytes: rates.inBytes })),
    amount(t.nodeOut, ({ rates }) => ({ count: rates.out, bytes: rates.outBytes })),
    amount(t.nodeQueued, ({ queued }) => queued),
    figure(
      t.nodeFailures,
      ({ failures }) => failures.count,
      ({ failures: { count } }) => <span className={count > 0 ? 'bad strong' : 'muted'}>{f.short(count)}</span>,
    ),
    share(t.cpuShare, ({ cpu }) => cpu),
    share(t.diskShare, ({ disk }) => disk),
  ];
  if (may.edit) columns.push({ id: 'actions', title: t.actions, numeric: true, cell: (node) => <Actions {...node} /> });
  return <Table label={t.views.nodes} rows={nodes} rowKey={({ id }) => id} columns={columns} />;
}

function State({ node: { state, lastSeen, refusal, figures } }: { node: Node }) {
  const { t, f } = useText();
  return (
    <div className="cause">
      <Badge tone={TONES[state]}>{t.nodeStates[state]}</Badge>
      {!runs(state) && <p className="hint">{t.lastSeen(f.time(lastSeen))}</p>}
      {figures?.left && <p className="hint">{figures.left.join(' ') || t.drained}</p>}
      {refusal && (
        <Notice tone="warning">
          {t.oldFlow} {refusal}
        </Notice>
      )}
    </div>
  );
}

function Sources({ sources }: Node) {
  const { t } = useText();
  const [all, setAll] = useState(false);
  const shown = all ? sources : sources.slice(0, FIRST_SOURCES);
  return (
    <div className="chips">
      {sources.length === 0 && <span className="muted">{t.none}</span>}
      {shown.map((path) => (
        <Link key={path} to={links.processor(path, 'status')}>
          {path}
        </Link>
      ))}
      {shown.length < sources.length && (
        <button type="button" onClick={() => setAll(true)}>
          {t.andMore(sources.length - shown.length)}
        </button>
      )}
    </div>
  );
}

function Actions({ id, name, state }: Node) {
  const { t } = useText();
  const drain = useAction(() => answer(api.POST('/node/drain', { body: { node: id } })));
  const resume = useAction(() => answer(api.DELETE('/node/drain', { params: { query: { node: id } } })));
  const giveUp = useAction(() => answer(api.DELETE('/nodes/{name}', { params: { path: { name: id } } })));
  switch (state) {
    case 'up':
      return (
        <ConfirmButton
          icon={LogOut}
          label={t.drain}
          consequence={t.drainsNode(name)}
          onConfirm={() => drain.mutate()}
        />
      );
    case 'draining':
      return (
        <Button icon={Play} onClick={() => resume.mutate()}>
          {t.takeWork}
        </Button>
      );
    case 'lost':
    case 'stopped':
      return (
        <ConfirmButton
          icon={Trash2}
          label={t.giveUp}
          consequence={t.givesUpNode(name)}
          onConfirm={() => giveUp.mutate()}
        />
      );
    case 'unknown':
      return null;
  }
}
