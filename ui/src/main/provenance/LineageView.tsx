import { useQuery } from '@tanstack/react-query';
import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { useMemo } from 'react';
import { answer, api } from '../api/client';
import type { Schemas } from '../api/types';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { Graph, nodeAt } from '../graph/Graph';
import { layOut } from '../graph/layout';
import { useText } from '../i18n';
import { EventPanel } from './EventPanel';
import { briefDetail, EventType, hasFailed, type StoredEvent } from './events';
import { Sources } from './Trails';

const SIZE = { width: 260, height: 58 };
const NODE_TYPES = { event: EventNode };

type EventNodeType = Node<{ event: StoredEvent }, 'event'>;

export function LineageView() {
  const { t } = useText();
  const url = useUrl();
  const flowFile = url.get('id') ?? '';
  const event = url.get('event');
  const query = useQuery({
    queryKey: ['lineage', flowFile],
    queryFn: () => answer(api.GET('/provenance/lineage', { params: { query: { flowFile } } })),
  });
  return (
    <div className="split">
      <div className="page stack">
        <div>
          <h1>{t.lineage}</h1>
          <p className="muted">{flowFile}</p>
        </div>
        <Loaded query={query}>
          {(lineage) => (
            <>
              <Sources of={{ flowFile }} />
              {!lineage.complete && <Notice tone="info">{t.lineageCut}</Notice>}
              <Events
                key={flowFile}
                lineage={lineage}
                selected={event}
                onSelect={(id) => url.change({ event: id }, { replace: true })}
              />
            </>
          )}
        </Loaded>
      </div>
      {event && <EventPanel key={event} id={event} onClose={() => url.change({ event: undefined })} />}
    </div>
  );
}

interface Props {
  lineage: Schemas['Lineage'];
  selected: string | undefined;
  onSelect: (event: string) => void;
}

function Events({ lineage, selected, onSelect }: Props) {
  const { t } = useText();
  const { boxes, edges } = useMemo(() => {
    const edges = lineage.edges.map(({ from, to }) => ({ id: `${from}>${to}`, source: from, target: to }));
    const sized = lineage.events.map((event) => ({ id: event.id, event, ...SIZE }));
    const points = layOut(sized, edges, 'TB');
    return { edges, boxes: sized.map((box) => ({ ...box, x: 0, y: 0, ...points.get(box.id) })) };
  }, [lineage]);
  const nodes = boxes.map(({ event, ...box }): EventNodeType => ({
    ...nodeAt(box, 'TB'),
    type: 'event',
    data: { event },
    ariaLabel: `${t.eventTypes[event.type]} ${event.processor}`,
    selected: box.id === selected,
  }));
  return (
    <div className="lineage column">
      <Graph
        aria-label={t.lineage}
        boxes={boxes}
        focus={selected}
        shape={boxes.length}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        nodesDraggable={false}
        nodesConnectable={false}
        edgesFocusable={false}
        onNodesChange={(changes) => changes.forEach((one) => one.type === 'select' && one.selected && onSelect(one.id))}
      />
    </div>
  );
}

function EventNode({ data: { event } }: NodeProps<EventNodeType>) {
  const { f } = useText();
  return (
    <div className={hasFailed(event) ? 'node error' : 'node'}>
      <div className="row">
        <span className="grow strong clip" title={event.processor}>
          {event.processor}
        </span>
        <EventType event={event} />
      </div>
      <div className="row muted">
        <span className="grow clip" title={event.detail}>
          {briefDetail(event)}
        </span>
        <span className="numeric">{f.bytes(event.size)}</span>
      </div>
      <Handle type="target" position={Position.Top} className="plain" isConnectable={false} />
      <Handle type="source" position={Position.Bottom} className="plain" isConnectable={false} />
    </div>
  );
}
