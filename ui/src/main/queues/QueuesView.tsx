import { Inbox, Lock } from 'lucide-react';
import { useState } from 'react';
import { Link, Navigate } from 'react-router';
import { useMay } from '../api/session';
import { type Status, useStatus } from '../api/status';
import type { Queue, Schemas } from '../api/types';
import { Filter } from '../components/Field';
import { useUrl } from '../components/hooks';
import { Loading } from '../components/Loaded';
import { Badge, Empty } from '../components/Notice';
import { matches } from '../components/rank';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { QueueContents } from './QueueContents';

const KINDS = ['failure', 'input', 'held'] as const;
const MOST_LISTED = 200;

type Listed = Queue & Schemas['Amount'];

/** The queues that hold anything, failures first. */
function occupied({ processors, connections }: Status): Listed[] {
  const wired = new Map<string, number>();
  connections.forEach(({ to, queued }) => wired.set(to, (wired.get(to) ?? 0) + queued.count));
  const queues: Listed[] = [
    ...connections.map(({ to, from, relationship, queued }) => ({
      path: to,
      kind: 'input' as const,
      from,
      relationship,
      ...queued,
    })),
    ...processors.flatMap(({ path, failures, held, queued }) => [
      { path, kind: 'failure' as const, ...failures },
      { path, kind: 'held' as const, ...held },
      // What was retried or replayed waits in no connection.
      ...(queued.count > (wired.get(path) ?? 0) ? [{ path, kind: 'input' as const, ...queued }] : []),
    ]),
  ];
  return queues
    .filter(({ count }) => count > 0)
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || a.path.localeCompare(b.path));
}

export function QueuesView() {
  const { t, f } = useText();
  const url = useUrl();
  const may = useMay();
  const [search, setSearch] = useState('');
  const queues = useStatus(occupied);
  if (!queues) return <Loading />;

  const path = url.get('path');
  if (!path) {
    return queues[0] ? (
      <Navigate to={links.queue(queues[0])} replace />
    ) : (
      <Empty icon={Inbox} title={t.allQueuesEmpty}>
        <p>{t.allQueuesEmptyHint}</p>
      </Empty>
    );
  }
  const chosen = { path, kind: url.oneOf('kind', KINDS), from: url.get('from'), relationship: url.get('relationship') };
  const found = queues.filter((queue) => matches(search, queue.path, queue.from ?? '')).slice(0, MOST_LISTED);

  return (
    <div className="split">
      <nav className="side-list stack" aria-label={t.views.queues}>
        <Filter label={t.filter} value={search} onChange={setSearch} />
        {found.length === 0 && <p className="table-note">{search ? t.noMatch : t.allQueuesEmpty}</p>}
        {found.map((queue, index) => (
          <div key={links.queue(queue)}>
            {queue.kind !== found[index - 1]?.kind && <h2>{t.queueKinds[queue.kind]}</h2>}
            <Link className="row" to={links.queue(queue)} aria-current={links.queue(queue) === links.queue(chosen)}>
              <div className="grow">
                <div className="strong clip">{queue.path}</div>
                <div className="hint clip">
                  {f.bytes(queue.bytes)}
                  {queue.from && ` · ${t.fromNamed(queue.from)}`}
                </div>
              </div>
              <Badge tone={queue.kind === 'failure' ? 'error' : undefined}>{f.short(queue.count)}</Badge>
            </Link>
          </div>
        ))}
      </nav>
      {may.operate ? (
        <QueueContents key={links.queue(chosen)} queue={chosen} />
      ) : (
        <Empty icon={Lock} title={t.needsRole(t.roles.operator)} />
      )}
    </div>
  );
}
