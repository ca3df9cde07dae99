import { useState, type ReactNode } from 'react'
import type { PluginView } from '../../../shared/views/plugin'
import { lazyView } from '../../ui/lazy-view'
import { Tabs } from '../../ui/tabs'
import { About } from '../bundle/about'
import { Capabilities } from '../bundle/capabilities'
import { Files } from '../bundle/files'
import { useRouteActions } from '../install/use-route-actions'

const Readme = lazyView(() => import('../bundle/readme'))

const TABS = { contents: 'Contents', readme: 'Readme', files: 'Files' }

export function Preview({ plugin }: { plugin: PluginView }): ReactNode {
  const [{ tab, file }, show] = useState<{ tab: keyof typeof TABS; file?: string }>({ tab: 'contents' })
  const { actionFor, dialog } = useRouteActions(plugin)
  const openFile = (file?: string): void => show({ tab: 'files', file })
  return (
    <Tabs label="About this plugin" labels={TABS} value={tab} onChange={(tab) => show({ tab })}>
      {tab === 'readme' && <Readme plugin={plugin} />}
      {tab === 'files' && <Files root={plugin.root} path={file} onOpen={openFile} />}
      {tab === 'contents' && (
        <div className="stack">
          <Capabilities plugin={plugin} onOpenFile={openFile} actionFor={actionFor} />
          {dialog}
          <About plugin={plugin} />
        </div>
      )}
    </Tabs>
  )
}
