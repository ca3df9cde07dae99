import { existsSync } from 'node:fs'
import { inUsualSpelling } from '../../../bundles'
import { OUR_NAME, type Adapter } from '../../adapter'
import { enabledKey } from '../../import/their-files'
import { dotFolder, pathOn } from '../../machine'
import { openCodeHoldings, openCodeToolRules } from './holdings'
import { openCodePlugins } from './plugins'

export const openCode: Adapter = (machine) => {
  const folder = pathOn(machine, dotFolder(machine, '.config', 'XDG_CONFIG_HOME'), 'opencode')
  const [plain, commented] = ['opencode.json', 'opencode.jsonc'].map((name) => pathOn(machine, folder, name))
  return {
    id: 'opencode',
    name: 'OpenCode',
    folder,
    configFile: existsSync(commented!) && !existsSync(plain!) ? commented! : plain!,
    syntax: 'json',
    serversAt: ['mcp'],
    serverEntry: ({ command, args }) => ({ type: 'local', command: [command, ...args], enabled: true }),
    toolNames: { prefix: `${OUR_NAME}_`, limit: 64 },
    skillFolders: ['agents', 'claude'],
    listsUserOnlySkills: true,
    plugins: openCodePlugins,
    quirks: ['Before it first loads any plugin, it fetches a package of its own from npm.'],
    holdings: openCodeHoldings,
    toolRules: openCodeToolRules,
    serverSwitch: enabledKey,
    readServer: inUsualSpelling,
  }
}
