import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { Link } from 'react-router';
import { answer, api, queryString } from '../api/client';
import { useAction } from '../api/queries';
import type { Schemas } from '../api/types';
import { Choice } from '../components/Choice';
import { ConfirmButton } from '../components/ConfirmButton';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Badge } from '../components/Notice';
import { Pager, usePages } from '../components/Pager';
import { Table } from '../components/Table';
import { record } from '../editing/changes';
import { Value } from '../editing/ConflictDialog';
import { useEditable, useFlow } from '../flow/useFlow';
import { useText } from '../i18n';

const AGAINST = ['previous', 'running'] as const;

export function HistoryView() {
  const { t, f } = useText();
  const pages = usePages<number>();
  const running = useFlow().data?.revision;
  const chosen = Number(useUrl().get('revision')) || running;
  const query = useQuery({
    queryKey: ['revisions', running, pages.start],
    queryFn: () => answer(api.GET('/flow/revisions', { params: { query: { before: pages.start } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="split">
      <nav className="side-list stack" aria-label={t.views.history}>
        <Loaded query={query}>
          {({ revisions, more }) => (
            <>
              {revisions.map(({ number, message, author, time }) => (
                <Link
                  key={number}
                  className="row"
                  to={`/history${queryString({ revision: number })}`}
                  aria-current={number === chosen}
                >
                  <div className="grow">
                    <div className="strong two-lines cause" title={message}>
                      {message}
                    </div>
                    <div className="hint clip">
                      {author} · {f.time(time)}
                    </div>
                  </div>
                  <Badge tone={number === running ? 'good' : undefined}>{number}</Badge>
                </Link>
              ))}
              <Pager pages={pages} next={more ? revisions.at(-1)?.number : undefined} />
            </>
          )}
        </Loaded>
      </nav>
      {chosen !== undefined && running !== undefined && <Revision key={chosen} number={chosen} running={running} />}
    </div>
  );
}

function Revision({ number, running }: { number: number; running: number }) {
  const { t } = useText();
  const url = useUrl();
  const editable = useEditable();
  const against = number === running ? 'previous' : url.oneOf('against', AGAINST);
  const from = against === 'previous' ? number - 1 : running;
  const query = useQuery({
    queryKey: ['diff', from, number],
    queryFn: () => answer(api.GET('/flow/diff', { params: { query: { from, to: number } } })),
  });
  const restore = useAction(async () => {
    await record(api.POST('/flow/revisions/{number}/restore', { params: { path: { number } } }));
    url.change({ revision: undefined, against: undefined });
    return t.restored(number);
  });
  return (
    <div className="page stack">
      <div className="row">
        <h1>{t.revision(number)}</h1>
        <span className="grow">{number === running && <Badge tone="good">{t.conditions.running}</Badge>}</span>
        {number !== running && (
          <>
            <Choice
              label={t.compare}
              options={AGAINST}
              names={(name) => t.against[name]}
              value={against}
              onChange={(name) => url.change({ against: name })}
            />
            {editable && (
              <ConfirmButton
                icon={History}
                label={t.restore}
                consequence={t.restoreWarning(number)}
                onConfirm={() => restore.mutate()}
              />
            )}
          </>
        )}
      </div>
      <Loaded query={query}>{(diff) => <Diff {...diff} />}</Loaded>
    </div>
  );
}

function Diff({ from, changes, unified }: Schemas['FlowDiff']) {
  const { t } = useText();
  // The first lines only name the two sides.
  const lines = unified
    .slice(Math.max(unified.search(/^@@/m), 0))
    .trimEnd()
    .split('\n');
  if (unified === '') return <p className="muted">{t.noDifference}</p>;
  return (
    <>
      {from > 0 && changes.length > 0 && (
        <div>
          <Table
            label={t.changes}
            rows={changes}
            rowKey={(_, index) => index}
            columns={[
              { id: 'field', title: t.field, cell: ({ at }) => at.join(' › ') },
              { id: 'before', title: t.before, cell: ({ before }) => <Value value={before} /> },
              { id: 'after', title: t.after, cell: ({ after }) => <Value value={after} /> },
            ]}
          />
        </div>
      )}
      <pre className="text-block diff" role="group" aria-label="YAML" tabIndex={0}>
        {lines.map((line, index) => {
          const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
          return (
            <Line key={index} className={line.startsWith('@@') ? 'muted' : undefined}>
              {line}
            </Line>
          );
        })}
      </pre>
    </>
  );
}
