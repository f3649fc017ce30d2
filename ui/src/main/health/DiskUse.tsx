import type { Schemas } from '../api/types';
import { Meter } from '../components/Meter';
import { useText } from '../i18n';

const KINDS = ['queued', 'archived', 'pinned', 'provenance', 'state', 'logs', 'other'] as const;

export function DiskUse({ disk }: { disk: Schemas['DiskUse'] }) {
  const { t, f } = useText();
  const kinds = KINDS.map((kind, index) => ({ kind, bytes: disk[kind], background: `var(--series-${index + 1})` }));
  return (
    <>
      <p>
        <span className="figure">{f.bytes(kinds.reduce((sum, { bytes }) => sum + bytes, 0))}</span>{' '}
        <span className="muted">{t.inAll}</span>
      </p>
      <div className="disk-bar" aria-hidden>
        {kinds
          .filter(({ bytes }) => bytes > 0)
          .map(({ kind, bytes, background }) => (
            <span key={kind} title={t.diskKinds[kind]} style={{ flexGrow: bytes, background }} />
          ))}
      </div>
      <ul className="legend">
        {kinds.map(({ kind, bytes, background }) => (
          <li key={kind} className="row">
            <span className="swatch" style={{ background }} />
            <span className="grow">{t.diskKinds[kind]}</span>
            <span className="numeric">{f.bytes(bytes)}</span>
          </li>
        ))}
      </ul>
      {disk.disks.map(({ folder, totalBytes, usableBytes }) => (
        <div key={folder} className="row hint">
          <span className="grow clip" title={folder}>
            {folder}
          </span>
          <span className="nowrap">{t.freeOf(f.bytes(usableBytes), f.bytes(totalBytes))}</span>
          <Meter share={1 - usableBytes / Math.max(totalBytes, 1)} warnAt={0.85} />
        </div>
      ))}
    </>
  );
}
