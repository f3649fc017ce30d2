import type { Schemas } from '../api/types';
import { Badge, type Tone } from '../components/Notice';
import type { Column } from '../components/Table';
import { type Text, useText } from '../i18n';

type Activity = Schemas['Activity'];
type Processor = Schemas['ProcessorView'];

/** What a processor is doing, in one word. */
export function conditionOf(processor: Processor): Processor['state'] | 'failing' | 'paused' {
  if (processor.state !== 'running') return processor.state;
  return processor.problem ? 'failing' : processor.backPressured ? 'paused' : 'running';
}

export const CONDITION_TONES: Record<ReturnType<typeof conditionOf>, Tone | undefined> = {
  running: 'good',
  'running-once': 'info',
  paused: 'warning',
  failing: 'error',
  stopped: undefined,
  disabled: undefined,
};

export function Condition({ processor }: { processor: Processor }) {
  const condition = conditionOf(processor);
  return <Badge tone={CONDITION_TONES[condition]}>{useText().t.conditions[condition]}</Badge>;
}

/** A column of FlowFiles and their size. */
export function amountColumn<Row>({ f }: Text, title: string, amount: (row: Row) => Schemas['Amount']): Column<Row> {
  return {
    id: title,
    title,
    numeric: true,
    sort: (row) => amount(row).bytes + amount(row).count,
    cell: (row) => (
      <span className={amount(row).count === 0 ? 'muted' : undefined}>
        {f.short(amount(row).count)} <span className="amount-size">{f.bytes(amount(row).bytes)}</span>
      </span>
    ),
  };
}

export function numberColumn<Row>(title: string, value: (row: Row) => number, format: (value: number) => string) {
  const cell = (row: Row) => <span className={value(row) === 0 ? 'muted' : undefined}>{format(value(row))}</span>;
  return { id: title, title, numeric: true, sort: value, cell } satisfies Column<Row>;
}

export function trafficColumns<Row extends { fiveMinutes: Activity }>(text: Text): Column<Row>[] {
  return [
    amountColumn(text, text.t.in, ({ fiveMinutes }: Row) => ({ count: fiveMinutes.in, bytes: fiveMinutes.inBytes })),
    amountColumn(text, text.t.out, ({ fiveMinutes }: Row) => ({ count: fiveMinutes.out, bytes: fiveMinutes.outBytes })),
  ];
}

/** Five-minute figures, and what waits now. */
export function Tiles({ work, queued }: { work: Activity; queued: Schemas['Amount'] }) {
  const { t, f } = useText();
  const tiles = [
    [t.in, f.short(work.in), f.bytes(work.inBytes)],
    [t.out, f.short(work.out), f.bytes(work.outBytes)],
    [t.read, f.bytes(work.readBytes)],
    [t.write, f.bytes(work.writtenBytes)],
    [t.taskTime, f.duration(work.taskNanos / 1e6)],
    [t.queuedNow, f.short(queued.count), f.bytes(queued.bytes)],
  ];
  return (
    <dl className="tiles">
      {tiles.map(([name, value, size]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value}
            {size && <span className="muted">{size}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
