import { ArrowDownToLine, Boxes, Copy, Plug, Radio, Shuffle } from 'lucide-react';

const LOOKS = {
  source: [Radio, 'info'],
  step: [Shuffle, ''],
  task: [ArrowDownToLine, 'good'],
  group: [Boxes, 'info'],
  template: [Copy, 'info'],
  service: [Plug, ''],
} as const;

export function Glyph({ kind }: { kind: keyof typeof LOOKS }) {
  const [Icon, tone] = LOOKS[kind];
  return (
    <span className={`glyph ${tone}`}>
      <Icon aria-hidden />
    </span>
  );
}
