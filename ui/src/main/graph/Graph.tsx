import {
  Background,
  Controls,
  type Edge,
  MarkerType,
  type Node,
  Position,
  ReactFlow,
  type ReactFlowProps,
  useReactFlow,
} from '@xyflow/react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { useText } from '../i18n';
import type { Box, Direction, Point } from './layout';
import { Overview } from './Overview';
import { frame, type Size } from './viewport';

const LARGE = 40;
const EDGE_OPTIONS = {
  markerEnd: {
    type: MarkerType.ArrowClosed,
    color: 'var(--wire)',
    width: 14,
    height: 14,
    markerUnits: 'userSpaceOnUse',
  },
};

/** With its size and handles given, React Flow need not draw a node in order to measure it. */
export function nodeAt({ id, x, y, width, height }: Box & Point, direction: Direction) {
  const handle = (type: 'source' | 'target', position: Position, centreX: number, centreY: number) => ({
    type,
    position,
    x: centreX - 4,
    y: centreY - 4,
    width: 8,
    height: 8,
  });
  return {
    id,
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles:
      direction === 'LR'
        ? [handle('target', Position.Left, 0, height / 2), handle('source', Position.Right, width, height / 2)]
        : [handle('target', Position.Top, width / 2, 0), handle('source', Position.Bottom, width / 2, height)],
  };
}

interface Framing {
  boxes: (Box & Point)[];
  /** The id of the selected box, which is kept in view. */
  focus: string | undefined;
  /** When this changes, the graph is framed anew even if the user has panned. */
  shape: string | number;
}

/** React Flow as both the canvas and the lineage use it. */
export function Graph<N extends Node, E extends Edge>({
  boxes,
  focus,
  shape,
  children,
  ...props
}: ReactFlowProps<N, E> & Framing) {
  const { t } = useText();
  const host = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<Size>();
  const [panned, setPanned] = useState(false);
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth > 0) setScreen({ width: element.clientWidth, height: element.clientHeight });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="graph" ref={host}>
      {screen && (
        <ReactFlow
          defaultViewport={frame(boxes, screen, focus)}
          minZoom={0.1}
          maxZoom={1.6}
          onlyRenderVisibleElements={boxes.length > LARGE}
          defaultEdgeOptions={EDGE_OPTIONS}
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          selectNodesOnDrag={false}
          zoomOnDoubleClick={false}
          ariaLabelConfig={t.graphLabels}
          onMoveEnd={(event) => event && setPanned(true)}
          onNodeDragStart={() => setPanned(true)}
          {...props}
        >
          <Background gap={20} />
          <Controls showInteractive={false} onZoomIn={() => setPanned(true)} onZoomOut={() => setPanned(true)} />
          {boxes.length > LARGE && <Overview boxes={boxes} screen={screen} onMove={() => setPanned(true)} />}
          <Camera {...{ boxes, focus, shape, screen, panned }} />
          {children}
        </ReactFlow>
      )}
    </div>
  );
}

/** Follows the graph and the window until the user pans. From then on it only brings a hidden selection into view. */
function Camera({ boxes, focus, shape, screen, panned }: Framing & { screen: Size; panned: boolean }) {
  const view = useReactFlow();
  const framed = useRef(shape);
  const follow = useEffectEvent(() => {
    const { x, y, zoom } = view.getViewport();
    const box = boxes.find(({ id }) => id === focus);
    const inView = (start: number, size: number, room: number) => start >= 0 && start + size * zoom <= room;
    const visible =
      box && inView(x + box.x * zoom, box.width, screen.width) && inView(y + box.y * zoom, box.height, screen.height);
    const stay = framed.current === shape && (panned || boxes.length > LARGE) && (visible ?? true);
    if (!stay) void view.setViewport(frame(boxes, screen, focus));
    framed.current = shape;
  });
  useEffect(() => follow(), [focus, shape, screen]);
  return null;
}
