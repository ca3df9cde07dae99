import './settings.css'
import type { ReactNode } from 'react'
import { SETTINGS_TABS, showSettings, useSettings } from '../../places/settings'
import { Page } from '../../ui/page'
import { Tabs } from '../../ui/tabs'
import { ConfigTab } from './config-tab'
import { GeneralTab } from './general-tab'
import { HooksTab } from './hooks-tab'
import { PolicyTab } from './policy-tab'
import { WorkspaceTab } from './workspace-tab'

const TABS = {
  general: GeneralTab,
  policy: PolicyTab,
  workspace: WorkspaceTab,
  hooks: HooksTab,
  config: ConfigTab,
}

export default function SettingsScreen(): ReactNode {
  const { tab } = useSettings()
  const Tab = TABS[tab]
  return (
    <Page title="Settings">
      <Tabs label="Settings" labels={SETTINGS_TABS} value={tab} onChange={showSettings}>
        <div className="settings stack">
          <Tab />
        </div>
      </Tabs>
    </Page>
  )
}
