import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { GitFork, RotateCw, SlidersHorizontal, Trash2 } from 'lucide-react';
import { Link } from 'react-router';
import { addressOf, answer, api } from '../api/client';
import { POLL_MILLIS, useAction } from '../api/queries';
import type { Queue, Schemas } from '../api/types';
import { Button } from '../components/Button';
import { ConfirmButton } from '../components/ConfirmButton';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Badge, Notice } from '../components/Notice';
import { Pager, usePages } from '../components/Pager';
import { Facts, Panel, Section } from '../components/Panel';
import { type Column, Table } from '../components/Table';
import { Content } from '../content/Content';
import { useText } from '../i18n';
import { links } from '../shell/links';

type FlowFile = Schemas['QueuedFlowFile'];

export const titleOf = ({ attributes, id }: Pick<FlowFile, 'attributes' | 'id'>) => attributes.filename ?? id;

export function QueueContents({ queue }: { queue: Queue }) {
  const { t, f } = useText();
  const url = useUrl();
  const pages = usePages<string>();
  const query = useQuery({
    queryKey: ['queue', queue, pages.start],
    queryFn: () => answer(api.GET('/queues/flowfiles', { params: { query: { ...queue, start: pages.start } } })),
    refetchInterval: POLL_MILLIS,
    placeholderData: keepPreviousData,
  });
  const retry = useAction(async () => {
    const { count } = await answer(api.POST('/queues/retry', { body: { path: queue.path } }));
    return t.retried(count);
  });
  const empty = useAction(async () => t.emptied((await answer(api.POST('/queues/empty', { body: queue }))).count));

  const count = query.data?.count ?? 0;
  const open = query.data?.flowFiles.find(({ place }) => place === url.get('place'));
  const show = ({ place }: FlowFile) => url.change({ place }, { replace: true });
  const cause: Column<FlowFile> = {
    id: 'cause',
    title: t.cause,
    cell: ({ cause }) => <span className="cause">{cause}</span>,
  };
  const columns: Column<FlowFile>[] = [
    {
      id: 'name',
      title: t.flowFile,
      cell: (row) => (
        <button type="button" className="link clip" onClick={() => show(row)}>
          {titleOf(row)}
        </button>
      ),
    },
    ...(queue.kind === 'failure' && !open ? [cause] : []),
    { id: 'size', title: t.size, numeric: true, cell: ({ size }) => f.bytes(size) },
    {
      id: 'queued',
      title: t.queuedAt,
      numeric: true,
      cell: (row) => (
        <>
          {row.penalizedUntil && <Badge tone="warning">{t.penalized}</Badge>} {f.time(row.queuedAt)}
        </>
      ),
    },
  ];

  return (
    <>
      <div className="page stack">
        <div className="row wrap">
          <div className="queue-title">
            <h1 className="clip">{queue.from ? `${queue.from} → ${queue.path}` : queue.path}</h1>
            <p className="muted">
              {queue.relationship ?? t.queueKinds[queue.kind]} · {t.flowFileCount(count)} ·{' '}
              {f.bytes(query.data?.bytes ?? 0)}
            </p>
          </div>
          <div className="row">
            <Link className="button" to={links.processor(queue.path, 'settings')}>
              <SlidersHorizontal aria-hidden />
              {t.openSettings}
            </Link>
            <ConfirmButton
              icon={Trash2}
              label={t.emptyQueue}
              consequence={t.emptyQueueWarning(count)}
              disabled={count === 0}
              onConfirm={() => empty.mutate()}
            />
            {queue.kind === 'failure' && (
              <Button
                icon={RotateCw}
                tone="primary"
                disabled={count === 0 || retry.isPending}
                onClick={() => retry.mutate()}
              >
                {t.retryAll}
              </Button>
            )}
          </div>
        </div>
        <Loaded query={query}>
          {({ flowFiles, next }) => (
            <>
              <Table
                label={t.flowFiles}
                rows={flowFiles}
                columns={columns}
                rowKey={({ place }) => place}
                selected={(row) => row === open}
                onPick={show}
                empty={t.queueIsEmpty}
              />
              <Pager pages={pages} next={next} />
            </>
          )}
        </Loaded>
      </div>
      {open && (
        <Inspector key={open.place} queue={queue} flowFile={open} onClose={() => url.change({ place: undefined })} />
      )}
    </>
  );
}

function Inspector({ queue, flowFile, onClose }: { queue: Queue; flowFile: FlowFile; onClose: () => void }) {
  const { t, f } = useText();
  const place = { ...queue, place: flowFile.place };
  return (
    <Panel
      wide
      title={titleOf(flowFile)}
      subtitle={`${f.bytes(flowFile.size)} · ${flowFile.id}`}
      onClose={onClose}
      tools={
        <Link className="button" to={links.lineage(flowFile.id)}>
          <GitFork aria-hidden />
          {t.lineage}
        </Link>
      }
    >
      <div className="panel-body stack">
        {flowFile.cause && <Notice tone="error">{flowFile.cause}</Notice>}
        <Content
          download={addressOf('/queues/download', place)}
          load={(paging) => answer(api.GET('/queues/content', { params: { query: { ...place, ...paging } } }))}
        />
        <Section title={t.attributes}>
          <Facts facts={Object.entries(flowFile.attributes)} />
        </Section>
      </div>
    </Panel>
  );
}
