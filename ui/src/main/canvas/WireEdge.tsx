import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from '@xyflow/react';
import { memo } from 'react';
import { connectionOf, type Status, useStatus } from '../api/status';
import type { Connection } from '../api/types';
import { Meter } from '../components/Meter';
import { connectionId } from '../flow/document';
import { useText } from '../i18n';
import { NODE, type Wire } from './scene';

export type WireEdgeType = Edge<Pick<Wire, 'connections'>, 'wire'>;

const BEND = 22;

/** A wire that leads backwards goes round below its ends, where a curve would pass behind them. */
function route(ends: EdgeProps): [path: string, labelX: number, labelY: number, ...rest: number[]] {
  const { sourceX, sourceY, targetX, targetY } = ends;
  if (targetX >= sourceX) return getBezierPath(ends);
  const low = Math.max(sourceY, targetY) + NODE.height / 2 + BEND;
  const out = `M${sourceX},${sourceY} C${sourceX + 2 * BEND},${sourceY} ${sourceX + 2 * BEND},${low} ${sourceX},${low}`;
  const back = `H${targetX} C${targetX - 2 * BEND},${low} ${targetX - 2 * BEND},${targetY} ${targetX},${targetY}`;
  return [`${out} ${back}`, (sourceX + targetX) / 2, low];
}

function loadOf(status: Status, connections: Connection[]) {
  const figures = connections.flatMap((one) => connectionOf(status, connectionId(one)) ?? []);
  // What is only passing through would make the label flicker.
  const waiting = figures.filter(({ fill, ageSeconds }) => fill >= 0.05 || ageSeconds >= 1);
  return {
    queued: waiting.reduce((sum, { queued }) => sum + queued.count, 0),
    fill: Math.max(0, ...figures.map(({ fill }) => fill)),
    flowing: figures.some(({ rates }) => rates.out > 0),
  };
}

export const WireEdge = memo(function WireEdge(props: EdgeProps<WireEdgeType>) {
  const { t, f } = useText();
  const connections = props.data?.connections ?? [];
  const load = useStatus((status) => loadOf(status, connections));
  const [path, x, y] = route(props);
  const names = [...new Set(connections.map(({ relationship }) => relationship))].join(', ');
  const look = load && load.fill >= 1 ? 'full' : load?.flowing ? 'flowing' : '';
  const queued = load?.queued ?? 0;
  return (
    <>
      <BaseEdge path={path} markerEnd={props.markerEnd} className={`${look} ${names === 'failure' ? names : ''}`} />
      {(names !== 'success' || queued > 0) && (
        <EdgeLabelRenderer>
          <div className="wire-label" style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}>
            {names !== 'success' && <span className="clip muted">{names}</span>}
            {load && queued > 0 && (
              <>
                <span className="strong nowrap">{t.queuedCount(f.short(queued))}</span>
                <Meter share={load.fill} />
              </>
            )}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
