import { Plus, X } from 'lucide-react';
import { useContext, useId, useState } from 'react';
import type { Setting } from '../api/types';
import { Button, IconButton } from '../components/Button';
import { Doc } from '../components/Doc';
import { fieldsOf, isFields, itemsOf, read } from '../flow/tree';
import { useText } from '../i18n';
import { Problems } from './Problems';
import { ScalarInput } from './ScalarInput';
import { fieldOf, problemsBeside, problemsUnder, Services, type Slot } from './slot';

type Shape = Setting['value'];

/** So many settings are shown at once, since a type lists its most used ones first. */
const FIRST_FEW = 3;

export const TEXT: Shape = { kind: 'text', choices: [], settings: [] };

/** The fields of a settings record. Those that are required or set come first, and the rest on request. */
export function Settings({ settings, slot, folded }: { settings: Setting[]; slot: Slot; folded?: string }) {
  const { t } = useText();
  // Chosen once, so that a field does not move while it is being typed in.
  const [first] = useState(() => {
    const few = folded ? 0 : settings.length <= FIRST_FEW + 1 ? settings.length : FIRST_FEW;
    return settings
      .filter(({ name, required }, index) => required || index < few || read(slot.value, [name]) !== undefined)
      .map(({ name }) => name);
  });
  const [open, setOpen] = useState(false);
  const rest = settings.filter(({ name }) => !first.includes(name));
  const faulty = rest.some(({ name }) => problemsUnder(slot.problems, name).length > 0);
  const field = (setting: Setting) => <Field key={setting.name} setting={setting} slot={fieldOf(slot, setting.name)} />;
  return (
    <>
      {settings.filter(({ name }) => first.includes(name)).map(field)}
      {rest.length > 0 && (
        <details open={open || faulty} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{folded ?? t.moreSettings(rest.length)}</summary>
          {(open || faulty) && <div className="stack">{rest.map(field)}</div>}
        </details>
      )}
    </>
  );
}

/** The keys of a value whose problems are shown further in. */
function innerKeys(shape: Shape, { value }: Slot, serviceSettings: Setting[]) {
  if (shape.kind === 'list' || shape.kind === 'map') return typeof value === 'object' ? Object.keys(value) : [];
  return isFields(value) ? [...shape.settings, ...serviceSettings].map(({ name }) => name) : [];
}

function useServiceSettings(shape: Shape, { value }: Slot) {
  const { types } = useContext(Services);
  const type = shape.kind === 'service' ? read(value, ['type']) : undefined;
  return types.find(({ name }) => name === type)?.settings ?? [];
}

interface FieldProps {
  setting: Pick<Setting, 'name' | 'value'> & Partial<Setting>;
  slot: Slot;
  onRemove?: () => void;
}

/** One labelled value of any shape, with its documentation and its problems. */
export function Field({ setting, slot, onRemove }: FieldProps) {
  const { t } = useText();
  const id = useId();
  const { name, value: shape, doc, required } = setting;
  const inner = useServiceSettings(shape, slot);
  const own = problemsBeside(slot.problems, innerKeys(shape, slot, inner));
  const control = {
    id,
    'aria-describedby': `${id}-about`,
    'aria-invalid': own.some(({ severity }) => severity === 'error'),
    'aria-required': required,
  };
  const grouped = shape.kind === 'list' || shape.kind === 'map' || shape.kind === 'record';
  const about = (
    <div id={`${id}-about`} hidden={own.length === 0 && !doc}>
      <Problems problems={own} />
      {doc && (
        <p className="hint">
          <Doc text={doc} />
        </p>
      )}
    </div>
  );
  return (
    <div
      className="field"
      role={grouped || inner.length > 0 ? 'group' : undefined}
      aria-label={grouped || inner.length > 0 ? name : undefined}
    >
      <div className="row label">
        {grouped ? <span>{name}</span> : <label htmlFor={id}>{name}</label>}
        <span className="muted grow">
          {[t.valueKinds[shape.kind], required && t.required].filter(Boolean).join(', ')}
        </span>
        {onRemove && <IconButton icon={X} label={t.removeNamed(name)} onClick={onRemove} />}
      </div>
      {shape.kind === 'service' ? (
        <select {...control} {...serviceChoice(slot)}>
          <ServiceOptions fitting={shape.choices} chosen={slot.value} />
        </select>
      ) : (
        !grouped && <ScalarInput control={control} shape={shape} fallback={setting.defaultValue} slot={slot} />
      )}
      {about}
      {inner.length > 0 && (
        <div className="nested stack">
          <Settings key={serviceChoice(slot).value} settings={inner} slot={slot} />
        </div>
      )}
      {shape.kind === 'list' && <Items name={name} shape={shape.item ?? TEXT} slot={slot} />}
      {shape.kind === 'map' && <Entries name={name} shape={shape.item ?? TEXT} slot={slot} />}
      {shape.kind === 'record' && (
        <Nested name={name} shape={shape} slot={slot} fixed={Boolean(required) || !!onRemove} />
      )}
    </div>
  );
}

/** A service is named, or defined in place. No name holds a slash, so that marks the second kind. */
function serviceChoice({ value, change }: Slot) {
  const type = read(value, ['type']);
  return {
    value: typeof value === 'string' ? value : typeof type === 'string' ? `/${type}` : '',
    onChange: ({ target: { value: chosen } }: { target: { value: string } }) =>
      change(chosen.startsWith('/') ? { type: chosen.slice(1) } : chosen || undefined),
  };
}

function ServiceOptions({ fitting, chosen }: { fitting: string[]; chosen: Slot['value'] }) {
  const { t } = useText();
  const { named } = useContext(Services);
  const names = new Set(named.filter(({ type }) => fitting.includes(type)).map(({ name }) => name));
  if (typeof chosen === 'string') names.add(chosen);
  return (
    <>
      <option value="">{t.notSet}</option>
      {names.size > 0 && (
        <optgroup label={t.services}>
          {[...names].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </optgroup>
      )}
      <optgroup label={t.defineHere}>
        {fitting.map((type) => (
          <option key={type} value={`/${type}`}>
            {type}
          </option>
        ))}
      </optgroup>
    </>
  );
}

interface PartProps {
  name: string;
  shape: Shape;
  slot: Slot;
}

const blank = ({ kind }: Shape) => (kind === 'record' || kind === 'map' ? {} : '');

function Items({ name, shape, slot: { value, problems, change } }: PartProps) {
  const { t } = useText();
  const items = itemsOf(value);
  return (
    <div className="nested stack">
      {items.map((item, index) => (
        <Field
          key={index}
          setting={{ name: `${name} ${index + 1}`, value: shape }}
          slot={{
            value: item,
            problems: problemsUnder(problems, String(index)),
            change: (next) => change(items.with(index, next ?? blank(shape))),
          }}
          onRemove={() => change(items.length > 1 ? items.toSpliced(index, 1) : undefined)}
        />
      ))}
      <div>
        <Button icon={Plus} aria-label={t.addTo(name)} onClick={() => change([...items, blank(shape)])}>
          {t.add}
        </Button>
      </div>
    </div>
  );
}

/** Values under names that the user chooses. */
export function Entries({ name, shape, slot }: PartProps) {
  const { t } = useText();
  const [key, setKey] = useState('');
  const keys = Object.keys(fieldsOf(slot.value));
  function add() {
    if (key !== '' && !keys.includes(key)) fieldOf(slot, key).change(blank(shape));
    setKey('');
  }
  return (
    <div className="nested stack">
      {keys.map((each) => {
        const entry = fieldOf(slot, each);
        return (
          <Field
            key={each}
            setting={{ name: each, value: shape }}
            slot={{ ...entry, change: (next) => entry.change(next ?? blank(shape)) }}
            onRemove={() => entry.change(undefined)}
          />
        );
      })}
      <div className="row">
        <input
          aria-label={t.newNameIn(name)}
          placeholder={t.newName}
          value={key}
          onChange={(event) => setKey(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            add();
          }}
        />
        <Button icon={Plus} aria-label={t.addTo(name)} disabled={key === ''} onClick={add}>
          {t.add}
        </Button>
      </div>
    </div>
  );
}

/** A record inside a record. An empty one means something other than none, as with `retry: {}`. */
function Nested({ name, shape, slot, fixed }: PartProps & { fixed: boolean }) {
  const { t } = useText();
  const present = slot.value !== undefined;
  return (
    <div className="nested stack">
      {!fixed && (
        <label className="row">
          <input type="checkbox" checked={present} onChange={() => slot.change(present ? undefined : {})} />
          {t.useNamed(name)}
        </label>
      )}
      {(present || fixed) && <Settings settings={shape.settings} slot={slot} />}
    </div>
  );
}
