import { useText } from '../i18n';

export function fillTone(share: number) {
  return share >= 1 ? 'error' : share >= 0.6 ? 'warning' : 'info';
}

/** How full something is. */
export function Meter({ share }: { share: number }) {
  const { f } = useText();
  return (
    <span className={`meter ${fillTone(share)}`} role="img" aria-label={f.percent(share)} title={f.percent(share)}>
      <span style={{ width: share > 0 ? `max(3px, ${Math.min(share, 1) * 100}%)` : 0 }} />
    </span>
  );
}
