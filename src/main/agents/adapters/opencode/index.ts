import { existsSync } from 'node:fs'
import type { JsonObject } from '../../../base/json'
import { textsOf } from '../../../bundles/values'
import { OUR_NAME, type Adapter } from '../../adapter'
import { mapStrings } from '../../import/their-files'
import { dotFolder, pathOn } from '../../machine'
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
    readServer,
  }
}

function readServer({ type, command: line, environment, ...entry }: JsonObject): JsonObject {
  const [command, ...args] = textsOf(line)
  const local = command ? { command, args, env: environment } : { transport: 'streamable-http' }
  return mapStrings({ ...entry, ...local }, (text) => text.replace(/\{env:(\w+)\}/g, '$${$1}'))
}
