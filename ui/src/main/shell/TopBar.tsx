import { Moon, Search as SearchIcon, Settings, Sun } from 'lucide-react';
import { useState } from 'react';
import { Link, NavLink } from 'react-router';
import { Account } from '../access/Account';
import { useMay } from '../api/session';
import { useStatus } from '../api/status';
import { Button, IconButton } from '../components/Button';
import { useShortcut } from '../components/hooks';
import { Badge } from '../components/Notice';
import { useText } from '../i18n';
import logo from './logo.svg';
import { useLanguage, useTheme } from './preferences';
import { Search } from './Search';
import { type View, VIEWS } from './views';

export function TopBar() {
  const { t } = useText();
  const may = useMay();
  const [searching, setSearching] = useState(false);
  useShortcut('mod+k', () => setSearching(true));
  useShortcut('/', () => setSearching(true));

  return (
    <header className="top">
      <Brand />
      <nav aria-label={t.viewsLabel}>
        {VIEWS.filter(({ role }) => !role || may.actAs(role)).map((view) => (
          <Tab key={view.path} {...view} />
        ))}
      </nav>
      <button type="button" className="button search" onClick={() => setSearching(true)}>
        <SearchIcon aria-hidden />
        {t.search}
        <kbd aria-hidden>/</kbd>
      </button>
      <Looks />
      {may.edit && (
        <Link className="button quiet icon" to="/admin" aria-label={t.views.admin} title={t.views.admin}>
          <Settings aria-hidden />
        </Link>
      )}
      <Account />
      {searching && <Search onClose={() => setSearching(false)} />}
    </header>
  );
}

function Tab({ path, name, listed, badge }: View) {
  const { t, f } = useText();
  const count = useStatus((status) => badge?.count(status)) ?? 0;
  const shown = useStatus((status) => listed?.(status)) ?? !listed;
  if (!shown) return null;
  return (
    <NavLink to={path}>
      {t.views[name]}
      {count > 0 && <Badge tone={badge?.tone}>{f.short(count)}</Badge>}
    </NavLink>
  );
}

export function Brand() {
  return (
    <span className="brand">
      <img src={logo} alt="" width={22} height={22} />
      Millrace
    </span>
  );
}

export function Looks() {
  const { t } = useText();
  const [theme, setTheme] = useTheme();
  const [language, setLanguage] = useLanguage();
  const other = language === 'en' ? 'ko' : 'en';
  return (
    <>
      <Button tone="quiet" lang={other} onClick={() => setLanguage(other)}>
        <span className="muted">{other === 'ko' ? '한국어' : 'English'}</span>
      </Button>
      {theme === 'light' ? (
        <IconButton icon={Moon} label={t.darkTheme} onClick={() => setTheme('dark')} />
      ) : (
        <IconButton icon={Sun} label={t.lightTheme} onClick={() => setTheme('light')} />
      )}
    </>
  );
}
