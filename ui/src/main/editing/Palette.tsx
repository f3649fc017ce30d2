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

const isSource = (type: ComponentType) => kindOf(type) === 'source';

/** The types that can be added, to search by name or by what they do. Sources come first, as a flow starts with one. */
export function Palette({ of, onPick, onClose }: Props) {
  const { t } = useText();
  const catalog = useCatalog();
  const picks = (catalog.data?.[of] ?? [])
    .toSorted((a, b) => Number(isSource(b)) - Number(isSource(a)) || a.family.localeCompare(b.family))
    .map((type) => ({
      id: type.name,
      name: type.name,
      section: isSource(type) ? t.sources : type.family,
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
