import { useMutation } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import type { Flow } from '../api/types';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { toast } from '../components/toasts';
import { lineOf } from '../flow/document';
import { useEditable } from '../flow/useFlow';
import { Problems } from '../forms/Problems';
import { useText } from '../i18n';
import { saveText } from './changes';
import { useDraft } from './drafts';
import { problemsOf, useCheck } from './useCheck';

const YamlEditor = lazy(async () => ({ default: (await import('./YamlEditor')).YamlEditor }));

export function YamlPanel({ flow, at, onClose }: { flow: Flow; at: string[]; onClose: () => void }) {
  const { t } = useText();
  const editable = useEditable();
  const [draft, setDraft] = useDraft<{ base: number; text: string }>('yaml');
  const checked = useCheck(draft);
  const saving = useMutation({
    mutationFn: ({ base, text }: NonNullable<typeof draft>) => saveText(base, text),
    onSuccess: (done) => {
      if (!done) return;
      setDraft(undefined);
      toast('good', t.saved);
    },
  });
  const refused = problemsOf(saving.error);
  const problems = refused ?? (draft ? checked : flow.problems);
  function type(text: string) {
    setDraft(text === flow.text ? undefined : { base: draft?.base ?? flow.revision, text });
    saving.reset();
  }
  return (
    <Panel wide title="YAML" subtitle={<span className="clip">{flow.file}</span>} onClose={onClose}>
      {/* The lines of a Flume or NiFi file's problems are not those of its translation. */}
      <Suspense fallback={<div className="editor" />}>
        <YamlEditor
          label="YAML"
          firstLine={lineOf(flow.text, at)}
          text={draft?.text ?? flow.text}
          readOnly={!editable}
          problems={flow.editable ? problems : []}
          onChange={type}
        />
      </Suspense>
      {(problems.length > 0 || saving.error) && (
        <div className="form-problems stack" tabIndex={0}>
          {saving.error && !refused && <Notice tone="error">{saving.error.message}</Notice>}
          <Problems
            problems={problems.map((one) =>
              one.line > 0 ? { ...one, message: t.atLine(one.line, one.message) } : one,
            )}
          />
        </div>
      )}
      {editable && (
        <footer className="actions">
          <Button disabled={!draft} onClick={() => type(flow.text)}>
            {t.discard}
          </Button>
          <Button tone="primary" disabled={!draft || saving.isPending} onClick={() => draft && saving.mutate(draft)}>
            {t.save}
          </Button>
        </footer>
      )}
    </Panel>
  );
}
