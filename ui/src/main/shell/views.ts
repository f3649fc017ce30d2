import type { ComponentType } from 'react';
import { AdminView } from '../access/AdminView';
import type { Status } from '../api/status';
import { CanvasView } from '../canvas/CanvasView';
import type { Tone } from '../components/Notice';
import { HealthView } from '../health/HealthView';
import { HistoryView } from '../history/HistoryView';
import type { Text } from '../i18n';
import { NodesView } from '../nodes/NodesView';
import { LineageView } from '../provenance/LineageView';
import { ProvenanceView } from '../provenance/ProvenanceView';
import { QueuesView } from '../queues/QueuesView';
import { SummaryView } from '../summary/SummaryView';

export interface View {
  path: string;
  name: keyof Text['t']['views'];
  Page: ComponentType;
  /** The least role, if a viewer's is not enough. */
  role?: 'operator' | 'admin';
  /** Whether the top bar has a tab for it, which may depend on the node. */
  listed?: (status: Status) => boolean;
  /** A number on its tab, for what needs a look. */
  badge?: { tone: Tone; count: (status: Status) => number };
}

const never = () => false;

/** Every view, in the order of the top bar. */
export const VIEWS: View[] = [
  { path: '/canvas', name: 'canvas', Page: CanvasView },
  { path: '/summary', name: 'summary', Page: SummaryView },
  {
    path: '/queues',
    name: 'queues',
    Page: QueuesView,
    badge: { tone: 'error', count: ({ total }) => total.failures.count },
  },
  { path: '/provenance', name: 'provenance', Page: ProvenanceView, role: 'operator' },
  { path: '/provenance/lineage', name: 'provenance', Page: LineageView, role: 'operator', listed: never },
  {
    path: '/health',
    name: 'health',
    Page: HealthView,
    badge: { tone: 'warning', count: ({ bottlenecks, loginFaults }) => bottlenecks.length + loginFaults.length },
  },
  {
    path: '/nodes',
    name: 'nodes',
    Page: NodesView,
    listed: (status) => status.nodes !== undefined,
    badge: { tone: 'error', count: ({ nodes }) => nodes?.missing ?? 0 },
  },
  { path: '/history', name: 'history', Page: HistoryView },
  { path: '/admin', name: 'admin', Page: AdminView, role: 'admin', listed: never },
];
