import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { useAction } from '../api/queries';
import { useMay } from '../api/session';
import { useStatus } from '../api/status';
import type { Flow } from '../api/types';
import { Button } from '../components/Button';
import { useUrl } from '../components/hooks';
import { Notice } from '../components/Notice';
import { isWithin } from '../flow/paths';
import { useText } from '../i18n';
import { links } from '../shell/links';

/** What an operator who opens the canvas should see first. */
export function Attention({ flow, group }: { flow: Flow; group: string }) {
  const { t } = useText();
  const may = useMay();
  const selected = useUrl().get('processor');
  const [worst, ...more] =
    useStatus(({ bottlenecks }) => bottlenecks.filter(({ processor }) => isWithin(processor, group))) ?? [];
  const saveAsYaml = useAction(async () =>
    t.savedAs((await answer(api.POST('/flow/save-as-yaml', { body: {} }))).file),
  );
  return (
    <>
      <div className="banner">
        {flow.fileFaults.length > 0 && (
          <Notice tone="error">{[t.fileFaulty, ...flow.fileFaults.slice(0, 3)].join('\n')}</Notice>
        )}
        {!flow.editable && may.edit && (
          <Notice tone="info">
            <div className="row">
              <span className="grow">{t.notEditable}</span>
              <Button onClick={() => saveAsYaml.mutate()}>{t.saveAsYaml}</Button>
            </div>
          </Notice>
        )}
      </div>
      <div className="attention">
        {worst && worst.processor !== selected && (
          <Notice tone="warning">
            <p>
              <Link className="strong" to={links.processor(worst.processor, 'status')}>
                {t.bottleneckAt(worst.processor)}
              </Link>{' '}
              {more.length > 0 && <Link to="/health">{t.andMore(more.length)}</Link>}
            </p>
            <p className="two-lines">{worst.reason}</p>
          </Notice>
        )}
      </div>
    </>
  );
}
