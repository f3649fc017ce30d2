import { useEffect, useRef } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { useText } from '../i18n';
import { useTheme } from '../shell/preferences';

export interface ChartProps {
  title: string;
  unit: 'bytes' | 'short' | 'duration';
  /** Seconds since 1970. */
  times: number[];
  /** How far back the axis reaches, however little history there is. */
  spanSeconds: number;
  series: { name: string; values: number[] }[];
}

const HEIGHT = 130;
const BINARY_STEPS = Array.from({ length: 50 }, (_, power) => 2 ** power);
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export function Chart({ title, unit, times, spanSeconds, series }: ChartProps) {
  const { f } = useText();
  const [theme] = useTheme();
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const names = series.map(({ name }) => name).join('\n');

  useEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const style = getComputedStyle(element);
    const color = (name: string) => style.getPropertyValue(`--${name}`);
    const axis = { stroke: color('muted'), font: `11px ${style.fontFamily}`, ticks: { show: false } };
    const chart = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        cursor: { y: false, drag: { x: false } },
        scales: {
          x: { range: (_, __, last) => [last - spanSeconds, last] },
          y: { range: (_, __, max) => [0, Math.max(max * 1.1, 2)] },
        },
        axes: [
          {
            ...axis,
            size: 26,
            space: 70,
            incrs: [60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600],
            grid: { show: false },
            values: (_, ticks) => ticks.map((tick) => f.clock(tick * 1000)),
          },
          {
            ...axis,
            size: 62,
            incrs: unit === 'bytes' ? BINARY_STEPS : WHOLE_STEPS,
            grid: { stroke: color('line'), width: 1 },
            values: (_, ticks) => ticks.map(f[unit]),
          },
        ],
        series: [
          { label: ' ', value: (_, time: number | null) => (time == null ? '' : f.clock(time * 1000)) },
          ...names.split('\n').map((label, index) => ({
            label,
            stroke: color(`series-${index + 1}`),
            fill: `${color(`series-${index + 1}`)}18`,
            dash: index === 0 ? [] : [5, 3],
            width: 1.5,
            points: { show: false },
            value: (_: uPlot, value: number | null) => (value == null ? '' : f[unit](value)),
          })),
        ],
      },
      [[]],
      element,
    );
    plot.current = chart;
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [f, theme, unit, names, spanSeconds]);

  useEffect(() => plot.current?.setData([times, ...series.map(({ values }) => values)]));

  return (
    <figure className="chart">
      <figcaption>{title}</figcaption>
      <div ref={host} />
    </figure>
  );
}
