// What is read of a plugin to generate it. It is the same for every agent, so one run reads it only once.
import { LIMITS, readText, remembered } from '../../base'
import { readPartText, type Bundle } from '../../bundles'
import { bundleOf, type InstalledPlugin } from '../../settings'
import type { InstalledSkill, SkillLike, skillLoader } from '../../skills'
import { addedFiles, placedVersion, type Home } from '../../store'
import { filesOfBundle } from './bundle-files'

type PartText = ReturnType<typeof readPartText>

export interface Originals {
  bundle: Bundle
  /** Its skills, commands, rules and subagents. */
  parts: InstalledSkill[]
  /** The files that may be handed over. */
  files: () => [path: string, original: { copyOf: string }][]
  partText: (part: SkillLike) => PartText
  /** Undefined where the file is no text, or too long for one. */
  textIn: (file: string) => string | undefined
}

/** Each run reads its own set-up, so nothing here outlives the run. */
const known = new WeakMap<InstalledPlugin, Originals>()

export function originalsOf(
  home: Home,
  plugin: InstalledPlugin,
  loadSkills: ReturnType<typeof skillLoader>,
): Originals {
  return remembered(known, plugin, () => {
    const bundle = bundleOf(home, plugin)
    const [texts, partTexts] = [new Map<string, string | undefined>(), new Map<string, PartText>()]
    let files: ReturnType<Originals['files']> | undefined
    return {
      bundle,
      parts: loadSkills(plugin, bundle),
      files: () => (files ??= filesToHandOver(home, plugin, bundle)),
      partText: (part) =>
        remembered(partTexts, `${part.kind}:${part.name}`, () => readPartText(plugin.root, part)),
      textIn: (file) => remembered(texts, file, () => readIfText(file)),
    }
  })
}

function filesToHandOver(
  home: Home,
  { root, record, automation }: InstalledPlugin,
  { mcpServers, lspServers, hookPacks }: Bundle,
): ReturnType<Originals['files']> {
  // Vendored packages are nearly always a server's, and servers run from the store.
  const withPackages = automation === 'on' || mcpServers.length + lspServers.length === 0
  // Files that a server has added to the plugin's folder are its data, and are not handed over.
  const placed = mcpServers.length + hookPacks.length > 0 && placedVersion(home, record)
  const added = new Set(placed ? addedFiles(placed) : [])
  return [...filesOfBundle(root, { withPackages })]
    .filter(([path]) => !added.has(path))
    .map(([path, copyOf]) => [path, { copyOf }])
}

function readIfText(file: string): string | undefined {
  try {
    return readText(file, LIMITS.markdownBytes)
  } catch {
    return undefined
  }
}
