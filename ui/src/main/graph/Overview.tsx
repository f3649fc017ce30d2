import { Panel, useReactFlow, useViewport } from '@xyflow/react';
import { type PointerEvent, useMemo } from 'react';
import { useText } from '../i18n';
import type { Box, Point } from './layout';
import { extentOf, type Size } from './viewport';

interface Props {
  boxes: (Box & Point)[];
  screen: Size;
  onMove: () => void;
}

/** The whole graph in small, as one path. React Flow's MiniMap has a component for each node, on the screen or not. */
export function Overview({ boxes, screen, onMove }: Props) {
  const { t } = useText();
  const view = useReactFlow();
  const { x, y, zoom } = useViewport();
  const { outline, bounds } = useMemo(() => {
    const [across, down] = [extentOf(boxes, 'x', 'width'), extentOf(boxes, 'y', 'height')];
    return {
      outline: boxes.map((box) => `M${box.x},${box.y}h${box.width}v${box.height}h${-box.width}z`).join(''),
      bounds: `${across.least} ${down.least} ${across.length} ${down.length}`,
    };
  }, [boxes]);

  function goTo({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>) {
    const centre = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    void view.setCenter(centre.x, centre.y, { zoom });
    onMove();
  }

  return (
    <Panel position="bottom-right" className="overview">
      <svg
        role="img"
        aria-label={t.overview}
        viewBox={bounds}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          goTo(event);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) goTo(event);
        }}
        onWheel={({ deltaY }) => {
          void view.zoomTo(zoom * 2 ** (-deltaY / 500));
          onMove();
        }}
      >
        <path d={outline} />
        <rect x={-x / zoom} y={-y / zoom} width={screen.width / zoom} height={screen.height / zoom} />
      </svg>
    </Panel>
  );
}
