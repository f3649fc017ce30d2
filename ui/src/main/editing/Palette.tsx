import type { ComponentType } from '../api/types';
import { Glyph } from '../canvas/Glyph';
import { Picker } from '../components/Picker';
import { useCatalog } from '../flow/useFlow';
import { useText } from '../i18n';

interface Props {
  of: 'processors' | 'services';
  onPick: (type: string) => void;
  onClose: () => void;
}

const kindOf = ({ processor }: ComponentType) => (!processor ? 'service' : processor.takesInput ? 'step' : 'source');

/** The types that can be added, to search by name or by what they do. */
export function Palette({ of, onPick, onClose }: Props) {
  const { t } = useText();
  const catalog = useCatalog();
  const picks = (catalog.data?.[of] ?? [])
    .toSorted((a, b) => a.family.localeCompare(b.family))
    .map((type) => ({
      id: type.name,
      name: type.name,
      section: type.family,
      detail: type.summary,
      icon: <Glyph kind={kindOf(type)} />,
      pick: () => {
        onClose();
        onPick(type.name);
      },
    }));
  return (
    <Picker
      title={of === 'processors' ? t.addProcessor : t.addService}
      hint={t.paletteHint}
      picks={picks}
      empty={catalog.data ? undefined : (catalog.error?.message ?? t.loading)}
      onClose={onClose}
    />
  );
}
