import { useText } from '../i18n';

/** How full something is. */
export function Meter({ share, warnAt = 0.6 }: { share: number; warnAt?: number }) {
  const { f } = useText();
  const tone = share >= 1 ? 'error' : share >= warnAt ? 'warning' : 'info';
  return (
    <span className={`meter ${tone}`} role="img" aria-label={f.percent(share)} title={f.percent(share)}>
      <span style={{ width: share > 0 ? `max(3px, ${Math.min(share, 1) * 100}%)` : 0 }} />
    </span>
  );
}
