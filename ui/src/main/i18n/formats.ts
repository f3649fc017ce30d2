const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];
const TIME_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
  ['millisecond', 1],
] as const;

type Moment = string | number;

/** A formatter loads its locale's data, which is too slow to do for all of them before the first view. */
function once<T>(make: () => T) {
  let made: T | undefined;
  return () => (made ??= make());
}

export function formats(locale: string) {
  const whole = once(() => new Intl.NumberFormat(locale, { maximumFractionDigits: 0 }));
  const tenths = once(() => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }));
  const small = once(() => new Intl.NumberFormat(locale, { maximumSignificantDigits: 2 }));
  const compact = once(() => new Intl.NumberFormat(locale, { notation: 'compact', maximumFractionDigits: 1 }));
  const percent = once(() => new Intl.NumberFormat(locale, { style: 'percent' }));
  const clock = once(() => new Intl.DateTimeFormat(locale, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }));
  // Sweden's form is ISO 8601's, which operators match against their logs in either language.
  const stamp = once(() => new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'medium' }));
  const rounded = (value: number) => (value < 1 ? small : value < 100 ? tenths : whole)().format(value);

  /** In powers of 1,024, as flow files write sizes. */
  function bytes(value: number) {
    const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), BYTE_UNITS.length - 1);
    const scaled = value / 1024 ** power;
    return `${power === 0 ? whole().format(scaled) : rounded(scaled)} ${BYTE_UNITS[power] ?? ''}`;
  }

  function duration(millis: number) {
    const [unit, size] = TIME_UNITS.find(([, size]) => millis >= size) ?? TIME_UNITS[4];
    const maximumFractionDigits = millis / size < 10 ? 1 : 0;
    return (millis / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits });
  }

  return {
    bytes,
    duration,
    count: (value: number) => whole().format(value),
    short: (value: number) => (value < 10_000 ? rounded(value) : compact().format(value)),
    percent: (share: number) => percent().format(share),
    clock: (moment: Moment) => clock().format(new Date(moment)),
    time: (moment: Moment) => stamp().format(new Date(moment)),
  };
}

export type Formats = ReturnType<typeof formats>;
