import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { Component, type ReactNode, useContext, useEffect, useRef } from 'react';
import { Navigate, Route, Routes, useLocation } from 'react-router';
import { Unreachable } from '../api/client';
import { POLL_MILLIS, refresh } from '../api/queries';
import { useMay } from '../api/session';
import { statusQuery } from '../api/status';
import { Locked } from '../components/Dialog';
import { Empty, Notice } from '../components/Notice';
import { ConflictDialog } from '../editing/ConflictDialog';
import { useFlowWatch } from '../flow/useFlow';
import { textNow, useText } from '../i18n';
import { TopBar } from './TopBar';
import { type View, VIEWS } from './views';

export function Shell() {
  const locked = useContext(Locked);
  const { pathname } = useLocation();
  return (
    <div className="app" hidden={locked}>
      <TopBar />
      {!locked && <Pulse />}
      <main>
        <Boundary key={pathname}>
          <Routes>
            {VIEWS.map((view) => (
              <Route key={view.path} path={view.path} element={<Guarded {...view} />} />
            ))}
            <Route path="*" element={!locked && <Navigate to="/canvas" replace />} />
          </Routes>
        </Boundary>
      </main>
      <ConflictDialog />
    </div>
  );
}

function Guarded({ name, role, Page }: View) {
  const { t } = useText();
  const may = useMay();
  useEffect(() => {
    document.title = `${t.views[name]} · Millrace`;
  }, [name, t]);
  return role && !may.actAs(role) ? <Empty icon={Lock} title={t.needsRole(t.roles[role])} /> : <Page />;
}

/** Keeps the figures and the flow fresh, and says so when it cannot. */
function Pulse() {
  const { t, f } = useText();
  const { data, error, dataUpdatedAt } = useQuery({ ...statusQuery, refetchInterval: POLL_MILLIS });
  const lost = error instanceof Unreachable;
  useFlowWatch(!lost);

  const wasLost = useRef(false);
  useEffect(() => {
    if (wasLost.current && !lost) void refresh();
    wasLost.current = lost;
  }, [lost]);

  return (
    <div className="banner" role="status">
      {error && <Notice tone="warning">{lost ? t.connectionLost(f.time(dataUpdatedAt)) : error.message}</Notice>}
      {!error && !!data?.nodes?.missing && <Notice tone="warning">{t.nodesMissing(data.nodes.missing)}</Notice>}
    </div>
  );
}

/** Keeps a fault in one view from blanking the page. */
class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <div className="page">
        <Notice tone="error">{textNow().t.viewFailed(this.state.error.message)}</Notice>
      </div>
    );
  }
}
