// The vendors' own hooks, which an agent fires.
import { isObject, LIMITS, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import type { Dialect, Hook } from '../model'
import { broken, type Manifest, type Part } from '../reading'
import { defined, listOf, objectOf, textOf } from '../values'

const GEMINI_EVENT = /^((Before|After)(Agent|Model|Tool|ToolSelection)|PreCompress)$/
const COPILOT_EVENT = /^(userPromptSubmitted|agentStop|errorOccurred)$/
const PLUGIN_FILE = /PLUGIN_ROOT(?::-[^}]*)?\}?"?\/([\w./-]+)/g

/** One set for each file, and one for each manifest that holds hooks itself. */
export function readHookSets(
  folder: BundleFolder,
  places: TreeNode[],
  usual: Dialect,
  ...manifests: Manifest[]
): Part[] {
  const files = places.flatMap((place) =>
    place.isFolder ? (folder.child(place, 'hooks.json') ?? []) : place,
  )
  const inFiles = [...new Set(files)].map((file) => {
    try {
      return hookSetPart(folder, file.path, file.path, [folder.json(file)], usual)
    } catch (error) {
      return broken('hooks', file.path, file.path, error)
    }
  })
  const inline = manifests.flatMap(({ path, values }) => {
    const maps = listOf(values.hooks).filter(isObject)
    const hasEvents = maps.some((map) => Object.keys(eventsIn(map)).length > 0)
    return hasEvents ? hookSetPart(folder, `hooks in ${path}`, folder.find(path)?.path, maps, usual) : []
  })
  return [...inFiles, ...inline]
}

/** Handlers stand in groups under a matcher or, as Cursor and Copilot have it, directly under their event. */
export function hooksIn(map: JsonObject, dialect: Dialect): Hook[] {
  return Object.entries(eventsIn(map)).flatMap(([event, groups]) =>
    listOf(groups)
      .filter(isObject)
      .flatMap((group) =>
        listOf(group.hooks ?? group)
          .filter(isObject)
          .map((written) => readHook(event, textOf(written.matcher ?? group.matcher), written, dialect)),
      ),
  )
}

function readHook(event: string, matcher: string | undefined, written: JsonObject, dialect: Dialect): Hook {
  const timeout = Number(textOf(written.timeoutSec ?? written.timeout))
  return defined({
    event,
    matcher,
    type: textOf(written.type) ?? 'command',
    command: textOf(written.command ?? written.bash),
    timeoutMs: timeout > 0 && timeout < Infinity ? timeout * (dialect === 'gemini' ? 1 : 1000) : undefined,
    written,
  })
}

function hookSetPart(
  folder: BundleFolder,
  name: string,
  path: string | undefined,
  maps: JsonObject[],
  usual: Dialect,
): Part {
  const dialect = dialectOf(
    maps.flatMap((map) => hooksIn(map, usual)),
    usual,
  )
  const hooks = maps.flatMap((map) => hooksIn(map, dialect))
  for (const hook of hooks) if (setsShellVariables(folder, hook)) hook.setsShellVariables = true
  return { kind: 'hooks', name, hookSet: defined({ name, path, dialect, hooks }) }
}

function setsShellVariables(folder: BundleFolder, { event, written }: Hook): boolean {
  if (event !== 'SessionStart') return false
  const line = [written.command, written.args].flat().join(' ')
  const textAt = (path: string): string => {
    const file = folder.find(path)
    try {
      return file && !file.isFolder && !file.fault ? folder.text(file, LIMITS.markdownBytes) : ''
    } catch {
      // A compiled program is no text.
      return ''
    }
  }
  const scripts = [...line.matchAll(PLUGIN_FILE)].map(([, path]) => textAt(path!))
  return [line, ...scripts].some((text) => text.includes('CLAUDE_ENV_FILE'))
}

/** Every vendor keeps its hooks in `hooks/hooks.json`, so the events say more than the manifest does. */
function dialectOf(hooks: Hook[], usual: Dialect): Dialect {
  if (hooks.length === 0) return usual
  if (hooks.some(({ event }) => GEMINI_EVENT.test(event))) return 'gemini'
  if (hooks.some(({ event, written }) => COPILOT_EVENT.test(event) || (written.bash ?? written.powershell)))
    return 'copilot'
  if (hooks.every(({ event }) => /^[a-z]/.test(event))) return usual === 'copilot' ? usual : 'cursor'
  if (hooks.some(({ command }) => command?.includes('${extensionPath}'))) return 'gemini'
  return usual === 'cursor' || usual === 'copilot' ? 'claude' : usual
}

function eventsIn(map: JsonObject): JsonObject {
  return objectOf(isObject(map.hooks) ? map.hooks : map)
}
