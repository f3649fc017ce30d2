import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { Choice } from '../components/Choice';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Badge } from '../components/Notice';
import { Table } from '../components/Table';
import { useText } from '../i18n';
import { NodeSettings } from './NodeSettings';
import { Tokens, Users } from './Users';

const TABS = ['settings', 'users', 'tokens', 'audit'] as const;

export function AdminView() {
  const { t } = useText();
  const url = useUrl();
  const tab = url.oneOf('tab', TABS);
  return (
    <div className="page stack">
      <div className="row">
        <h1 className="grow">{t.views.admin}</h1>
        <Choice
          label={t.views.admin}
          options={TABS}
          names={(name) => t.adminTabs[name]}
          value={tab}
          onChange={(name) => url.change({ tab: name })}
        />
      </div>
      {tab === 'settings' && (
        <div className="card">
          <NodeSettings prefix="" />
        </div>
      )}
      {tab === 'users' && <Users />}
      {tab === 'tokens' && <Tokens />}
      {tab === 'audit' && <Audit />}
    </div>
  );
}

function Audit() {
  const { t, f } = useText();
  const query = useQuery({ queryKey: ['audit'], queryFn: () => answer(api.GET('/audit')) });
  return (
    <Loaded query={query}>
      {({ entries }) => (
        <Table
          label={t.adminTabs.audit}
          rows={entries}
          rowKey={(_, index) => index}
          columns={[
            { id: 'time', title: t.time, cell: (row) => <span className="nowrap">{f.time(row.time)}</span> },
            { id: 'user', title: t.user, cell: (row) => row.user, sort: (row) => row.user },
            { id: 'address', title: t.address, cell: (row) => row.address },
            { id: 'request', title: t.request, cell: (row) => <code>{`${row.method} ${row.path}`}</code> },
            {
              id: 'status',
              title: t.outcome,
              cell: (row) => <Badge tone={row.status < 400 ? 'good' : 'error'}>{row.status}</Badge>,
            },
            { id: 'detail', title: t.details, cell: (row) => row.detail },
          ]}
        />
      )}
    </Loaded>
  );
}
