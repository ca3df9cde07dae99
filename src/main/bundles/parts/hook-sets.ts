// The vendors' own hooks, which an agent fires.
import { isObject, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import type { Dialect, Hook } from '../model'
import { broken, type Manifest, type Part } from '../reading'
import { defined, listOf, objectOf, textOf } from '../values'

const GEMINI_EVENT = /^((Before|After)(Agent|Model|Tool|ToolSelection)|PreCompress)$/
const COPILOT_EVENT = /^(userPromptSubmitted|agentStop|errorOccurred)$/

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
      return hookSetPart(file.path, file.path, [folder.json(file)], usual)
    } catch (error) {
      return broken('hooks', file.path, file.path, error)
    }
  })
  const inline = manifests.flatMap(({ path, values }) => {
    const maps = listOf(values.hooks).filter(isObject)
    const hasEvents = maps.some((map) => Object.keys(eventsIn(map)).length > 0)
    return hasEvents ? hookSetPart(`hooks in ${path}`, folder.find(path)?.path, maps, usual) : []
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

function hookSetPart(name: string, path: string | undefined, maps: JsonObject[], usual: Dialect): Part {
  const dialect = dialectOf(
    maps.flatMap((map) => hooksIn(map, usual)),
    usual,
  )
  const hooks = maps.flatMap((map) => hooksIn(map, dialect))
  return { kind: 'hooks', name, hookSet: defined({ name, path, dialect, hooks }) }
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
