import { useMutation, useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useState } from 'react';
import { answer, api } from '../api/client';
import type { Flow, Processor, Schemas } from '../api/types';
import { Button } from '../components/Button';
import { SelectField } from '../components/Field';
import { Badge, Notice } from '../components/Notice';
import { Facts, Section } from '../components/Panel';
import { store } from '../components/store';
import { TextBlock } from '../content/Content';
import { fieldsOf, read, spell, type Tree } from '../flow/tree';
import { Field, TEXT } from '../forms/Settings';
import { useText } from '../i18n';
import { titleOf } from '../queues/QueueContents';
import { draftId } from './ComponentForm';
import { problemsOf } from './useCheck';
import { useUnsaved } from './useForm';

const MOST_OFFERED = 20;

/** Kept while the user goes to the settings and back, or on to the next step. */
const pasted = store<{ text: string; attributes?: Tree }>({ text: '' });

function useQueued(path: string) {
  const list = async (kind: 'failure' | 'input') => {
    const page = await answer(api.GET('/queues/flowfiles', { params: { query: { path, kind, limit: MOST_OFFERED } } }));
    return page.flowFiles.map((flowFile) => ({ id: `${kind} ${flowFile.place}`, kind, flowFile }));
  };
  return useQuery({
    queryKey: ['samples', path],
    queryFn: async () => (await Promise.all([list('failure'), list('input')])).flat(),
  });
}

/** Runs a step, with its unsaved settings, on one sample. */
export function Preview({ flow, processor: { path, at } }: { flow: Flow; processor: Processor }) {
  const { t, f } = useText();
  const { draft, value } = useUnsaved(draftId(at), read(flow.definition, at));
  const queued = useQueued(path).data ?? [];
  const sample = pasted.useValue();
  const [choice, setChoice] = useState<string>();
  const chosen = choice === undefined && sample.text === '' ? queued[0] : queued.find(({ id }) => id === choice);
  const run = useMutation({
    mutationFn: () => {
      const attributes = Object.fromEntries(
        Object.entries(fieldsOf(sample.attributes)).map(([key, text]) => [key, spell(text)]),
      );
      const input = chosen
        ? { queued: { path, kind: chosen.kind, place: chosen.flowFile.place } }
        : { text: sample.text, attributes };
      return answer(api.POST('/preview', { body: { path, processor: draft && value, ...input } }));
    },
  });
  function describe(id: string) {
    const one = queued.find((candidate) => candidate.id === id);
    return one ? `${t.queueKinds[one.kind]}: ${titleOf(one.flowFile)} (${f.bytes(one.flowFile.size)})` : t.pasted;
  }
  return (
    <div className="panel-body stack">
      <p className="muted">{draft ? t.previewUnsaved : t.previewExplained}</p>
      <SelectField
        label={t.sample}
        options={['', ...queued.map(({ id }) => id)]}
        names={describe}
        value={chosen?.id ?? ''}
        onChange={setChoice}
      />
      {!chosen && (
        <>
          <textarea
            className="mono sample"
            aria-label={t.pasted}
            placeholder={t.pasteHere}
            spellCheck={false}
            value={sample.text}
            onChange={(event) => pasted.set({ ...sample, text: event.target.value })}
          />
          <details>
            <summary>{t.attributes}</summary>
            <Field
              setting={{ name: t.attributes, value: { ...TEXT, kind: 'map' } }}
              slot={{
                value: sample.attributes,
                problems: [],
                change: (attributes) => pasted.set({ ...sample, attributes }),
              }}
            />
          </details>
        </>
      )}
      <div>
        <Button icon={FlaskConical} tone="primary" disabled={run.isPending} onClick={() => run.mutate()}>
          {t.runPreview}
        </Button>
      </div>
      {run.error && (
        <Notice tone="error">
          {problemsOf(run.error)
            ?.map(({ message }) => message)
            .join('\n') ?? run.error.message}
        </Notice>
      )}
      {run.data && (
        <Section title={t.result}>
          <Samples flowFiles={run.data.flowFiles} empty={t.noOutput} />
          {run.data.log.length > 0 && (
            <details>
              <summary>{t.log}</summary>
              <p className="prose mono">{run.data.log.join('\n')}</p>
            </details>
          )}
        </Section>
      )}
    </div>
  );
}

export function Samples({ flowFiles, empty }: { flowFiles: Schemas['SampledFlowFile'][]; empty: string }) {
  const { t, f } = useText();
  if (flowFiles.length === 0) return <p className="muted">{empty}</p>;
  return flowFiles.map(({ relationship, size, cause, text, truncated, attributes }, index) => (
    <div key={index} className="section">
      <div className="row">
        <Badge tone={cause ? 'error' : 'good'}>{relationship}</Badge>
        <span className="muted">{f.bytes(size)}</span>
      </div>
      {cause && <Notice tone="error">{cause}</Notice>}
      <TextBlock text={truncated ? `${text}…` : text} />
      <details>
        <summary>{t.attributes}</summary>
        <Facts facts={Object.entries(attributes)} />
      </details>
    </div>
  ));
}
