import { OUR_NAME, type Adapter } from '../../adapter'
import { enabledKey } from '../../import/their-files'
import { dotFolder, expandHome, filesIn } from '../../machine'
import { openClawHoldings } from './holdings'

export const openClaw: Adapter = (machine) => {
  const { folder, configFile } = filesIn(
    machine,
    dotFolder(machine, '.openclaw', 'OPENCLAW_STATE_DIR'),
    'openclaw.json',
  )
  return {
    id: 'openclaw',
    name: 'OpenClaw',
    folder,
    configFile: expandHome(machine, machine.env.OPENCLAW_CONFIG_PATH || configFile),
    syntax: 'json5',
    serversAt: ['mcp', 'servers'],
    toolNames: { prefix: `${OUR_NAME}__`, limit: 64 },
    skillFolders: ['openclaw', 'agents'],
    holdings: openClawHoldings,
    serverSwitch: enabledKey,
  }
}
