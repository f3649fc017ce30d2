import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import type { Schemas } from '../api/types';
import { Chart, type ChartProps } from '../components/Chart';
import { Choice } from '../components/Choice';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Section } from '../components/Panel';
import { useText } from '../i18n';

const SPANS = ['10m', '1h', '24h'] as const;

const SECONDS = { '10m': 600, '1h': 3600, '24h': 86_400 };

type Plot = Omit<ChartProps, 'spanSeconds'>;

interface Props {
  title: string;
  kind: 'processor' | 'connection' | 'group';
  id: string;
}

export function Charts({ title, kind, id }: Props) {
  const { t } = useText();
  const url = useUrl();
  const span = url.oneOf('span', SPANS);
  const query = useQuery({
    queryKey: ['timeline', kind, id, span],
    queryFn: () => answer(api.GET('/history', { params: { query: { kind, id, span } } })),
    refetchInterval: 5000,
    placeholderData: keepPreviousData,
  });

  function charts({ stepSeconds, points }: Schemas['Timeline']): Plot[] {
    const times = points.map(({ time }) => Date.parse(time) / 1000);
    const line = (name: string, figure: Exclude<keyof Schemas['TimelinePoint'], 'time'>, seconds = stepSeconds) => ({
      name,
      values: points.map((point) => point[figure] / seconds),
    });
    const work: Plot = {
      title: t.contentPerSecond,
      unit: 'bytes',
      times,
      series: [line(t.read, 'readBytes'), line(t.write, 'writtenBytes')],
    };
    return [
      { title: t.bytesPerSecond, unit: 'bytes', times, series: [line(t.in, 'inBytes'), line(t.out, 'outBytes')] },
      { title: t.flowFilesPerSecond, unit: 'short', times, series: [line(t.in, 'in'), line(t.out, 'out')] },
      ...(kind === 'connection' ? [] : [work]),
      { title: t.queued, unit: 'short', times, series: [line(t.flowFiles, 'queued', 1)] },
    ];
  }

  return (
    <Section
      title={title}
      tools={
        <Choice
          label={t.span}
          options={SPANS}
          names={(name) => t.spans[name]}
          value={span}
          onChange={(name) => url.change({ span: name }, { replace: true })}
        />
      }
    >
      <div className="charts">
        <Loaded query={query}>
          {(timeline) =>
            charts(timeline).map((chart) => <Chart key={chart.title} spanSeconds={SECONDS[span]} {...chart} />)
          }
        </Loaded>
      </div>
    </Section>
  );
}
