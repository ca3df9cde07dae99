// A plain collection of skills: no manifest, and `SKILL.md` folders wherever its author keeps them.
import { posix } from 'node:path'
import type { DiagnosticCode } from '../../../shared/codes'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { readSkills } from '../parts/skills'
import type { Part } from '../reading'
import { someOf, uniqueBy } from '../values'
import { PLUGIN_MANIFESTS } from './registry'

const DEEPEST = 6
const NEVER_ENTERED = /^(\.git|node_modules|\.?venv|__pycache__)$/
/** Outside `skills/`, what lies below one of these illustrates or tests something else. */
const SAMPLE =
  /^(?!skills\/)(.*\/)?(_*tests?_*|testdata|fixtures|evals?|examples?|samples?|templates?|assets|references|vendor|dist|build)\/[^/]+\//i

interface Search {
  /** The `SKILL.md` files, the shallowest first. */
  skills: TreeNode[]
  /** Folders with a manifest of their own, which are not entered. */
  plugins: TreeNode[]
  /** What lies inside a skill, or too deep. */
  unsearched: TreeNode[]
}

export function searchFolder(folder: BundleFolder): Search {
  const found: Search = { skills: [], plugins: [], unsearched: [] }
  const entered = new Set<string>()
  let level = [folder.root]
  for (let depth = 0; depth <= DEEPEST && level.length > 0; depth++) {
    level = level.flatMap((node) => {
      if (!node.isFolder || NEVER_ENTERED.test(node.name) || entered.has(node.location)) return []
      entered.add(node.location)
      const skill = folder.child(node, 'SKILL.md')
      if (skill) found.skills.push(skill)
      if (node === folder.root) return folder.children(node).filter(isWorthEntering)
      if (skill) {
        for (const child of folder.children(node)) found.unsearched.push(child)
        return []
      }
      const isPlugin =
        !/(^|\/)\./.test(node.path) && PLUGIN_MANIFESTS.some((path) => folder.find(`${node.path}/${path}`))
      if (isPlugin) found.plugins.push(node)
      return isPlugin ? [] : folder.children(node)
    })
  }
  return { ...found, unsearched: [...found.unsearched, ...level] }

  /** An agent's own folder, such as `.claude`, counts for its `skills` alone. */
  function isWorthEntering(node: TreeNode): boolean {
    return !node.name.startsWith('.') || node.name === '.skills' || Boolean(folder.child(node, 'skills'))
  }
}

/** Every skill is either read or named. */
export function readCollection(folder: BundleFolder): Part[] {
  const { skills: files, plugins, unsearched } = searchFolder(folder)
  // Beside published skills, those in an agent's own folder are copies, or serve the repository's authors.
  const standingOf = ({ path }: TreeNode): number => (SAMPLE.test(path) ? 2 : path.startsWith('.') ? 1 : 0)
  const best = files.reduce((lowest, file) => Math.min(lowest, standingOf(file)), 2)
  const chosen = files.filter((file) => standingOf(file) === best)
  const inUsualPlaceFirst = chosen.toSorted(
    (a, b) => Number(b.path.startsWith('skills/')) - Number(a.path.startsWith('skills/')),
  )
  const parts = uniqueBy(readSkills(folder, inUsualPlaceFirst), (part) =>
    'skill' in part
      ? `${posix.basename(posix.dirname(part.skill.path!))}\n${part.name}\n${best === 1 ? '' : part.markdown.body}`
      : JSON.stringify(part),
  )

  const read = new Set(parts.map((part) => ('skill' in part ? part.skill.path : 'path' in part && part.path)))
  const leftOut = files.map(({ path }) => path).filter((path) => !read.has(path))
  const mention = (code: DiagnosticCode, what: string, paths: string[]): void => {
    const hint = 'To get one of them, install its folder.'
    if (paths.length > 0)
      folder.report({ severity: 'warning', code, message: `${what}: ${someOf(paths, 20)}.`, hint })
  }
  mention(
    'left-out',
    "These skills look like copies, samples or the repository's own tools, and are left out",
    leftOut,
  )
  if (files.length > 0)
    mention(
      'left-out',
      `These lie inside another skill or more than ${DEEPEST} folders deep, and are no skills of their own here`,
      skillsBelow(folder, unsearched),
    )
  mention(
    'nested-plugins',
    'These folders are plugins of their own, and are left out',
    plugins.map(({ path }) => path),
  )
  return parts
}

function skillsBelow(folder: BundleFolder, nodes: TreeNode[]): string[] {
  const paths: string[] = []
  const entered = new Set<string>()
  for (const node of nodes) {
    if (!node.isFolder || NEVER_ENTERED.test(node.name) || entered.has(node.location)) continue
    entered.add(node.location)
    const skill = folder.child(node, 'SKILL.md')
    if (skill) paths.push(skill.path)
    for (const child of folder.children(node)) nodes.push(child)
  }
  return paths
}
