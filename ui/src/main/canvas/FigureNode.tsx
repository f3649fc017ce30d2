import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { Gauge } from 'lucide-react';
import { type CSSProperties, memo } from 'react';
import { groupOf, processorOf, type Status, useStatus } from '../api/status';
import type { Schemas } from '../api/types';
import { Badge } from '../components/Notice';
import { isWithin } from '../flow/paths';
import { useText } from '../i18n';
import { CONDITION_TONES, conditionOf } from '../summary/figures';
import { Glyph } from './Glyph';
import type { Figure } from './scene';

export type FigureNodeType = Node<Figure, 'figure'>;

export const FigureNode = memo(function FigureNode({ data: figure, isConnectable }: NodeProps<FigureNodeType>) {
  if (figure.kind === 'note') {
    return (
      <div className="note" style={{ '--note': figure.color } as CSSProperties}>
        {figure.name}
      </div>
    );
  }
  const handle = { isConnectable, className: figure.kind === 'processor' ? undefined : 'plain' };
  return (
    <>
      {figure.kind === 'processor' && <ProcessorCard {...figure} />}
      {figure.kind === 'group' && <GroupCard name={figure.name} paths={[figure.path]} />}
      {figure.kind === 'template' && <GroupCard name={figure.name} paths={figure.uses} />}
      {figure.kind === 'outside' && (
        <div className="node faint">
          <span className="clip muted">{figure.name}</span>
        </div>
      )}
      <Handle type="target" position={Position.Left} {...handle} />
      <Handle type="source" position={Position.Right} {...handle} />
    </>
  );
});

/** A source takes nothing in, and a sink may pass nothing on, so a card shows the greater side. */
const pace = (rates: Schemas['Rates']) => ({
  count: Math.max(rates.in, rates.out),
  bytes: Math.max(rates.inBytes, rates.outBytes),
});

function Pace({ count, bytes }: Schemas['Amount']) {
  const { t, f } = useText();
  return count === 0 ? (
    <span className="muted">{t.idle}</span>
  ) : (
    <span>
      {t.perSecond(f.short(count))} <span className="muted">· {t.perSecond(f.bytes(bytes))}</span>
    </span>
  );
}

function Flags({ bottleneck, failures }: { bottleneck: boolean; failures: number }) {
  const { t, f } = useText();
  return (
    <div className="node-flags">
      {bottleneck && (
        <Badge tone="warning">
          <Gauge aria-hidden />
          {t.bottleneck}
        </Badge>
      )}
      {failures > 0 && <Badge tone="error">{t.failedCount(f.short(failures))}</Badge>}
    </div>
  );
}

function processorFacts(status: Status, path: string) {
  const processor = processorOf(status, path);
  return (
    processor && {
      kind: processor.kind,
      condition: conditionOf(processor),
      pace: pace(processor.rates),
      failures: processor.failures.count,
      bottleneck: status.bottlenecks.some((one) => one.processor === path),
    }
  );
}

function ProcessorCard({ path, name, type }: { path: string; name: string; type: string }) {
  const { t } = useText();
  const facts = useStatus((status) => processorFacts(status, path));
  const condition = facts?.condition;
  const look =
    condition === 'failing' ? 'error' : facts?.bottleneck ? 'warning' : condition === 'disabled' ? condition : '';
  return (
    <div className={`node ${look}`}>
      <div className="row">
        <Glyph kind={facts?.kind ?? 'step'} />
        <div className="grow">
          <div className="strong clip" title={name}>
            {name}
          </div>
          <div className="muted clip">{type}</div>
        </div>
      </div>
      {facts && (
        <>
          <div className="row node-figures">
            <span className={`dot ${CONDITION_TONES[facts.condition] ?? ''}`} />
            {condition === 'running' ? (
              <Pace {...facts.pace} />
            ) : (
              <span className="muted">{t.conditions[facts.condition]}</span>
            )}
          </div>
          <Flags {...facts} />
        </>
      )}
    </div>
  );
}

function groupFacts(status: Status, paths: string[]) {
  const groups = paths.flatMap((path) => groupOf(status, path) ?? []);
  const sum = (figure: (group: (typeof groups)[number]) => number) => groups.reduce((all, one) => all + figure(one), 0);
  return {
    processors: sum(({ processors }) => processors),
    running: sum(({ running }) => running),
    failing: sum(({ failing }) => failing),
    pace: { count: sum(({ rates }) => pace(rates).count), bytes: sum(({ rates }) => pace(rates).bytes) },
    failures: sum(({ failures }) => failures.count),
    bottleneck: status.bottlenecks.some(({ processor }) => paths.some((path) => isWithin(processor, path))),
  };
}

function GroupCard({ name, paths }: { name: string; paths: string[] }) {
  const { t } = useText();
  const facts = useStatus((status) => groupFacts(status, paths));
  const look = facts?.failing ? 'error' : facts?.bottleneck ? 'warning' : '';
  return (
    <div className={`node stacked ${look}`}>
      <div className="row">
        <Glyph kind={paths.length > 1 ? 'template' : 'group'} />
        <div className="grow">
          <div className="strong clip" title={name}>
            {name}
          </div>
          <div className="muted clip">
            {paths.length > 1 ? t.useCount(paths.length) : facts && t.runningOf(facts.running, facts.processors)}
          </div>
        </div>
      </div>
      {facts && (
        <>
          <div className="row node-figures">
            <span className={`dot ${look || (facts.running > 0 ? 'good' : '')}`} />
            <Pace {...facts.pace} />
          </div>
          <Flags {...facts} />
        </>
      )}
    </div>
  );
}
