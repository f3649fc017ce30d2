import type { NodeChange } from '@xyflow/react';
import { useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { useMay } from '../api/session';
import type { Flow } from '../api/types';
import { useUrl } from '../components/hooks';
import { ConnectDialog } from '../editing/dialogs';
import { connectionId } from '../flow/document';
import { useEditable } from '../flow/useFlow';
import { Graph, nodeAt } from '../graph/Graph';
import type { Point } from '../graph/layout';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { FigureNode, type FigureNodeType } from './FigureNode';
import { useMove } from './positions';
import { type Figure, figureId, sceneOf } from './scene';
import { WireEdge, type WireEdgeType } from './WireEdge';

const NODE_TYPES = { figure: FigureNode };
const EDGE_TYPES = { wire: WireEdge };

function linkTo(figure: Figure, group: string) {
  if (figure.kind === 'note') return links.group(group);
  if (figure.kind === 'template') return links.canvas(group, { template: figure.name });
  return figure.kind === 'group' ? links.group(figure.path) : links.processor(figure.path);
}

/** One group's processors and connections. The selection is in the URL. */
export function Board({ flow, group }: { flow: Flow; group: string }) {
  const { t } = useText();
  const url = useUrl();
  const navigate = useNavigate();
  const { operate } = useMay();
  const editable = useEditable();
  const move = useMove();
  const [dragged, setDragged] = useState<{ id: string; position: Point }>();
  const [connecting, setConnecting] = useState<{ from: string; to: string }>();
  const { figures, wires } = useMemo(() => sceneOf(flow, group), [flow, group]);

  const [processor, template, connection] = [
    url.get('processor') ?? url.get('after'),
    url.get('template'),
    url.get('connection'),
  ];
  const focus = processor ? figureId('processor', processor) : template && figureId('template', template);

  const resting = useMemo(
    () =>
      figures.map(({ figure, ...box }): FigureNodeType => ({
        ...nodeAt(box, 'LR'),
        type: 'figure',
        data: figure,
        ariaLabel: figure.name,
        draggable: operate && figure.kind !== 'note' && figure.kind !== 'outside',
        connectable: editable && figure.kind === 'processor',
        ...(figure.kind === 'note' && { selectable: false, focusable: false, zIndex: -1 }),
      })),
    [figures, operate, editable],
  );
  const nodes = useMemo(
    () =>
      resting.map((node) =>
        node.id === focus || node.id === dragged?.id
          ? { ...node, ...(node.id === dragged?.id && dragged), selected: node.id === focus }
          : node,
      ),
    [resting, focus, dragged],
  );
  const edges = useMemo(
    () =>
      wires.map(({ connections, ...wire }): WireEdgeType => ({
        ...wire,
        type: 'wire',
        data: { connections },
        ariaLabel: t.wireLabel(connections[0].from, connections[0].to),
        selected: connections.some((one) => connectionId(one) === connection),
      })),
    [wires, connection, t],
  );

  const figureAt = (id: string) => figures.find((one) => one.id === id)?.figure;

  function changeNode(change: NodeChange) {
    const figure = 'id' in change ? figureAt(change.id) : undefined;
    if (!figure || figure.kind === 'note') return;
    if (change.type === 'select' && change.selected) {
      void navigate(linkTo(figure, group));
    } else if (change.type === 'position' && change.position) {
      setDragged({ id: change.id, position: change.position });
      if (change.dragging) return;
      const section = figure.kind === 'processor' ? 'processors' : 'groups';
      move.mutate(
        { [section]: { [figure.path]: change.position } },
        { onSettled: () => setDragged((now) => (now?.position === change.position ? undefined : now)) },
      );
    }
  }

  return (
    <>
      <Graph
        aria-label={t.views.canvas}
        boxes={figures}
        focus={focus}
        shape={figures.length}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodeDragThreshold={4}
        nodeClickDistance={4}
        onNodesChange={(changes) => changes.forEach(changeNode)}
        onEdgesChange={(changes) => {
          const wire = wires.find(({ id }) =>
            changes.some((one) => one.type === 'select' && one.selected && one.id === id),
          );
          if (wire) void navigate(links.canvas(group, { connection: connectionId(wire.connections[0]) }));
        }}
        onPaneClick={() => {
          if (url.get('processor') ?? template ?? connection) void navigate(links.group(group));
        }}
        onConnect={({ source, target }) => {
          const [from, to] = [figureAt(source), figureAt(target)];
          if (from?.kind === 'processor' && to?.kind === 'processor') setConnecting({ from: from.path, to: to.path });
        }}
      />
      {connecting && <ConnectDialog flow={flow} {...connecting} onClose={() => setConnecting(undefined)} />}
    </>
  );
}
