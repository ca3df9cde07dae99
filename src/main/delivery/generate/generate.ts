// Generates one plugin in one agent's format. The bundle is copied, without the files that the agent would
// load by itself, and the adapter's files and the hooks are laid over the copy.
import { mkdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { hookCommand, refreshCommand, type Agent, type Files, type PreparedPlugin } from '../../agents'
import { own } from '../../base'
import { contextOf, isSwitchedOn, serverId, type InstalledPlugin, type Setup } from '../../settings'
import { isMarkdown, type InstalledSkill, type skillLoader } from '../../skills'
import { renderHooks } from '../../vendor-hooks'
import type { Plan, PluginPlan } from '../plan/model'
import { isGenerated, takesSingleTools } from '../plan/routes'
import { copyForHooks, HOOKS_COPY } from './hooks-copy'
import { originalsOf, type Originals } from './originals'
import { PartNames } from './part-names'
import { folderInCopy, preparePlugin, type Preparation } from './prepare'
import { mcpRenamer, toolsInSet, type KnownTools, type ToolNamer } from './references'
import { STAND_IN_ENDING, StandIns } from './stand-ins'

/**
 * Manifests, and files that declare servers or hooks. An agent may read those of any vendor, and would run
 * what they name.
 */
const NEVER_COPIED =
  /^(\.[\w-]+-plugin\/.*|\.plugboard.*|(plugin|gemini-extension|\.?mcp|\.lsp|hooks\/hooks)\.json)$/i

export interface Generation {
  setup: Setup
  plan: Plan
  agent: Agent
  loadSkills: ReturnType<typeof skillLoader>
  toolName: (serverId: string, tool: string) => ReturnType<ToolNamer>
  knownTools: KnownTools
}

export function generatePlugin(
  generation: Generation,
  planned: PluginPlan,
): { files: Files; prepared: PreparedPlugin; namesServers: boolean } {
  const { setup, plan, agent, loadSkills, toolName } = generation
  const { plugin } = planned
  const [format, handover] = [agent.plugins!, planned.handover!]
  const originals = originalsOf(setup.home, plugin, loadSkills)
  const { bundle } = originals
  const parts = originals.parts.filter(({ spec }) => isGenerated(plan, planned, bundle, spec))
  let namesServers = false
  const renameTools = mcpRenamer(namedServers(generation, planned), toolName, () => (namesServers = true))
  const names = partNames(generation, planned)
  const preparation: Preparation = {
    format,
    bundle,
    partText: originals.partText,
    handover,
    automation: plugin.automation === 'on',
    parts,
    rename: (text) => renameTools(names.rename(text), agent.toolNames.prefix),
    renamePart(text, part) {
      const { text: renamed, advice } = names.renameWithAdvice(text, part)
      return [renameTools(renamed, agent.toolNames.prefix), ...advice].join('\n\n')
    },
    renameTool: (tool) => renameTools(tool),
    toolSets: speltOutSets(generation, planned),
    standIns: new StandIns(handover.root),
  }
  const isLinked = plugin.record.origin.source.kind === 'link'
  const { files, prepared } = partsOverCopy(
    originals,
    preparation,
    isLinked ? refreshCommand(setup.home) : undefined,
  )
  const hookSets = preparation.automation ? hookSetsOn(plugin, preparation) : []
  const { dataDir } = contextOf(setup.home, plugin)
  if (hookSets.length > 0) mkdirSync(dataDir, { recursive: true })
  const forHooks = copyForHooks(originals, files, hookSets, preparation.rename)
  const hooks = renderHooks(format.hookHost, {
    name: handover.name,
    root: forHooks ? join(handover.root, HOOKS_COPY) : handover.root,
    loadedFrom: forHooks && handover.root,
    dataDir,
    optionValues: plainOptions(plugin),
    hookSets,
    adapterCommand: hookCommand(setup.home),
    startContext: format.loadsContext ? undefined : prepared.context,
    renameMcpTool: (name) => {
      const renamed = renameTools(name, agent.toolNames.prefix)
      return renamed === name ? undefined : renamed
    },
  })
  return { files: Object.assign(files, forHooks, hooks), prepared, namesServers }
}

function partsOverCopy(
  originals: Originals,
  preparation: Preparation,
  refresh: PreparedPlugin['refresh'],
): { files: Files; prepared: PreparedPlugin } {
  const { format, standIns } = preparation
  const kept = keptFiles(originals, preparation)
  let prepared = { ...preparePlugin(preparation), refresh }
  let parts = format.files(prepared)
  let inBundle: Map<string, { copyOf: string }> | undefined
  const originalAt = (path: string): { copyOf: string } | undefined =>
    (inBundle ??= new Map(originals.files())).get(path)

  // Which documents are missing shows only once the parts are written.
  const isMissing = (path: string): boolean =>
    !kept.has(path) && !own(parts, path) && !NEVER_COPIED.test(path) && !!originalAt(path)
  if (standIns.learn(isMissing)) {
    prepared = { ...preparePlugin(preparation), refresh }
    parts = format.files(prepared)
  }
  const copy = [...kept].map(([path, original]): [string, Files[string]] => [
    path,
    path.startsWith('skills/') && isMarkdown(path)
      ? documentIn(originals, preparation, path, original)
      : original,
  ])
  for (const path of standIns.wanted)
    copy.push([path + STAND_IN_ENDING, documentIn(originals, preparation, path, originalAt(path)!)])
  return { files: Object.assign(Object.fromEntries(copy), parts), prepared }
}

/** A Markdown file with the agent's names in it. One that needs no change is copied. */
function documentIn(
  { textIn }: Originals,
  { rename, standIns }: Preparation,
  path: string,
  original: { copyOf: string },
): Files[string] {
  const text = textIn(original.copyOf)
  const changed = text && standIns.redirect(rename(text), posix.dirname(path))
  return changed && changed !== text ? changed : original
}

/** The plugins whose parts a plugin's texts may name: itself, and those that it depends on. */
export function namedPlugins({ plugins }: Plan, planned: PluginPlan): PluginPlan[] {
  const { dependencies } = planned.plugin.summary
  if (dependencies.length === 0) return [planned]
  const isNeeded = ({ plugin, handover }: PluginPlan): boolean =>
    !!handover && dependencies.some(({ name }) => name === plugin.name)
  return [...[...plugins.values()].filter(isNeeded), planned]
}

/** A server whose tools a plugin may name: its name at home, and its id. */
type NamedServer = [atHome: string, id: string]

/** Its own servers come last, and so win. */
function namedServers(generation: Generation, planned: PluginPlan): NamedServer[] {
  return [...usersServers(generation), ...pluginsServers(namedPlugins(generation.plan, planned))]
}

/** For an agent that takes only single tools: those of each set that the subagents name, where they are known. */
export function speltOutSets(generation: Generation, planned: PluginPlan): Preparation['toolSets'] {
  const { toolSets } = planned.plugin.summary
  if (!toolSets || !takesSingleTools(generation.plan)) return {}
  const servers = namedServers(generation, planned)
  const sets = toolSets.map((set) => [set, toolsInSet(set, servers, generation)] as const)
  return Object.fromEntries(sets.filter(([, tools]) => tools))
}

export function usersServers({ setup, plan }: Generation): NamedServer[] {
  const ids = Object.keys(setup.config.mcp?.servers ?? {}).filter((id) => !plan.withheldServers.has(id))
  return ids.map((id) => [id, id])
}

export function pluginsServers(plugins: PluginPlan[]): NamedServer[] {
  return plugins
    .filter(({ plugin }) => plugin.summary.mcpServers.length > 0)
    .flatMap(({ plugin: { id, summary } }) =>
      summary.mcpServers.flatMap(({ name }) =>
        [name, `plugin_${summary.name}_${name}`].map((atHome): NamedServer => [atHome, serverId(id, name)]),
      ),
    )
}

function partNames({ setup, plan, agent, loadSkills }: Generation, planned: PluginPlan): PartNames {
  const plugins = namedPlugins(plan, planned).map(({ plugin, handover }) => ({
    name: plugin.summary.name,
    handover: handover!,
    parts: originalsOf(setup.home, plugin, loadSkills).parts.filter(({ spec }) => isSwitchedOn(plugin, spec)),
    inSkillFolder: own(plan.circumstances.inSkillFolders, plugin.id)?.parts,
  }))
  return new PartNames(agent.plugins!, plugins)
}

/**
 * The hook sets that are on. A plugin's sets for other agents have no switch, and go off when any of its main
 * sets does.
 */
function hookSetsOn(plugin: InstalledPlugin, { bundle }: Preparation): Preparation['bundle']['hookSets'] {
  const isOff = ({ name }: { name: string }): boolean => !isSwitchedOn(plugin, { kind: 'hooks', name })
  const anyIsOff = bundle.hookSets.some((set) => !set.alternative && isOff(set))
  return bundle.hookSets.filter((set) => (set.alternative ? !anyIsOff : !isOff(set)))
}

function plainOptions({ summary, entry }: InstalledPlugin): Record<string, string> {
  const options = summary.options.filter(({ sensitive }) => !sensitive)
  return Object.fromEntries(
    options.map(({ key, default: usual }) => [key, String(own(entry.options, key) ?? usual ?? '')]),
  )
}

function keptFiles({ files }: Originals, preparation: Preparation): Map<string, { copyOf: string }> {
  const { format, handover, automation, parts } = preparation
  const originals = files()
  const skills = parts.filter(
    ({ spec }) => spec.kind === 'skill' && /(^|\/)SKILL\.md$/i.test(spec.path ?? ''),
  )
  const moved = skills.flatMap((skill) =>
    movedFiles(skill, `${folderInCopy(preparation, skill)}/`, originals),
  )
  const listed = new Set(
    skills
      .filter(({ spec }) => !spec.userOnly && !handover.onDemand)
      .map((skill) => folderInCopy(preparation, skill)),
  )
  const runsPrograms = automation && format.abilities.includes('programs')

  const isKept = (path: string): boolean => {
    const [top = '', second = '', ...deeper] = path.split('/')
    // Some agents take a SKILL.md at any depth for a skill.
    if (/(^|\/)SKILL\.md$/i.test(path))
      return deeper.length > 1
        ? listed.has(`${top}/${second}`) || top !== 'skills'
        : top !== 'skills' && path !== top
    if (top === 'bin' && second) return runsPrograms || !format.abilities.includes('programs')
    return !NEVER_COPIED.test(path) && !format.loads?.test(path)
  }
  return new Map([...originals, ...moved].filter(([path]) => isKept(path)))
}

/** The files of a skill that the bundle keeps elsewhere, under the paths where agents look for skills. */
function movedFiles<File>(skill: InstalledSkill, to: string, originals: [string, File][]): [string, File][] {
  const from = `${posix.dirname(skill.spec.path!)}/`.replace(/^\.\/$/, '')
  if (from === to) return []
  const own = originals.filter(
    ([path]) => path.startsWith(from) && !NEVER_COPIED.test(path.slice(from.length)),
  )
  return own.map(([path, file]) => [to + path.slice(from.length), file])
}
