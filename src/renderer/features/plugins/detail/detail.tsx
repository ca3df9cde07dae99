import { CircleArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PluginRow, PluginView } from '../../../../shared/views/plugin'
import { openReview } from '../../../places/install'
import { PLUGIN_TABS, usePlugins } from '../../../places/plugins'
import { useProjectQuery } from '../../../places/project'
import { Button } from '../../../ui/button'
import { lazyView } from '../../../ui/lazy-view'
import { Page } from '../../../ui/page'
import { Loaded } from '../../../ui/states'
import { Tabs } from '../../../ui/tabs'
import { BundleLogo } from '../../bundle/bundle-logo'
import { Capabilities } from '../../bundle/capabilities'
import { Files } from '../../bundle/files'
import { provenance, titleOf } from '../../bundle/words'
import { useUpdatable } from '../../install/updates'
import { useRouteActions } from '../../install/use-route-actions'
import { Options } from '../../remedies/options'
import { InstalledRow } from './installed-row'
import { Logs } from './logs'
import { PluginAutomation } from './plugin-automation'
import { PluginMenu } from './plugin-menu'
import { Versions } from './versions'
import { Whereabouts } from './whereabouts'

const Readme = lazyView(() => import('../../bundle/readme'))

export default function PluginDetail({ plugin }: { plugin: PluginRow }): ReactNode {
  const { id } = plugin
  const tab = usePlugins(({ tab }) => tab)
  const hasUpdate = useUpdatable().has(id)
  const view = useProjectQuery('plugins.view', { id })

  return (
    <Page
      picture={<BundleLogo plugin={plugin} large />}
      title={titleOf(plugin)}
      subtitle={provenance(plugin)}
      actions={
        <>
          {hasUpdate && (
            <Button icon={CircleArrowUp} onClick={() => openReview({ update: [id] })}>
              Review update
            </Button>
          )}
          <PluginMenu plugin={plugin} />
        </>
      }
    >
      <Tabs
        label="About this plugin"
        labels={PLUGIN_TABS}
        value={tab}
        onChange={(tab) => usePlugins.setState({ tab })}
      >
        {tab === 'versions' ? (
          <Versions plugin={plugin} />
        ) : (
          <Loaded query={view}>{(view) => <TabContent plugin={view} />}</Loaded>
        )}
      </Tabs>
    </Page>
  )
}

function TabContent({ plugin }: { plugin: PluginView }): ReactNode {
  const tab = usePlugins(({ tab }) => tab)
  const file = usePlugins(({ file }) => file)
  const { actionFor, dialog } = useRouteActions(plugin)
  const openFile = (file?: string): void => usePlugins.setState({ tab: 'files', file })

  if (tab === 'readme') return <Readme plugin={plugin} />
  if (tab === 'files') return <Files root={plugin.root} path={file} onOpen={openFile} />
  if (tab === 'options') return <Options id={plugin.id} />
  if (tab === 'logs') return <Logs plugin={plugin} />
  return (
    <div className="stack">
      <Whereabouts {...plugin} />
      <Capabilities plugin={plugin} onOpenFile={openFile} Row={InstalledRow} actionFor={actionFor} />
      {dialog}
      <PluginAutomation plugin={plugin} />
    </div>
  )
}
