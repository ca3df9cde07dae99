// Which submodules a plugin needs. A repository may have others that are huge, private or gone.
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { LIMITS, readText } from '../../base'
import { CATALOGUE_PATHS, PLUGIN_MANIFESTS } from '../../bundles'

/** Without a `required` one the plugin is not whole. A `likely` one is fetched if it can be. */
type Need = 'required' | 'likely'

const COMPONENT_FOLDERS = ['skills', 'commands', 'agents', 'hooks', 'rules', 'output-styles', 'bin']
const CONFIGS = [...PLUGIN_MANIFESTS, '.mcp.json', 'mcp.json', '.lsp.json', 'hooks/hooks.json']
/** A JSON string that is a path, or a path that follows a root placeholder. */
const NAMED_PATH = /(?<=")(?:\.\/[^"]*|[^"\s:$]+)(?="\s*[,\]}])|(?<=\}\/)[^"\s\\]+/g

export const overlap = (a: string, b: string): boolean => holds(a, b) || holds(b, a)

function holds(folder: string, path: string): boolean {
  return folder === '.' || `${path}/`.startsWith(`${folder}/`)
}

/** Tells the need of the plugin or marketplace in `folder` for a submodule, both given from the top of `workTree`. */
export function needsIn(workTree: string, folder: string): (submodule: string) => Need | undefined {
  const has = (path: string): boolean => existsSync(join(workTree, folder, path))
  const namedIn = (files: string[]): string[] =>
    files.filter(has).flatMap((file) => {
      const text = readText(join(workTree, folder, file), LIMITS.catalogueBytes, file)
      return (text.match(NAMED_PATH) ?? []).map((path) =>
        posix.normalize(path.split('*', 1)[0]!).replace(/\/$/, ''),
      )
    })
  const [named, listed] = [namedIn(CONFIGS).filter((path) => path !== '.'), namedIn(CATALOGUE_PATHS)]
  const mayHoldSkillsAnywhere = ![...PLUGIN_MANIFESTS, ...CATALOGUE_PATHS, 'skills'].some(has)

  let texts: string[] | undefined
  const isMentioned = (path: string): boolean =>
    (texts ??= [...new Set([...COMPONENT_FOLDERS, ...named])]
      .filter((own) => !/^(\/|\.\.)|\\/.test(own))
      .flatMap((own) => textsAt(join(workTree, folder, own)))).some((text) => text.includes(`${path}/`))

  return (submodule) => {
    if (holds(submodule, folder)) return 'required'
    if (!holds(folder, submodule)) return undefined
    const path = posix.relative(`/${folder}`, `/${submodule}`)
    const isWholeMarketplace = CATALOGUE_PATHS.some(has) && !PLUGIN_MANIFESTS.some(has)
    if ([...COMPONENT_FOLDERS, ...named].some((other) => overlap(other, path)))
      return isWholeMarketplace ? 'likely' : 'required'
    return mayHoldSkillsAnywhere ||
      isMentioned(path) ||
      listed.some((other) => other !== '.' && overlap(other, path))
      ? 'likely'
      : undefined
  }
}

/** The texts of a file, or of all in a folder. No link has been made yet, so they are the repository's own. */
function textsAt(path: string): string[] {
  const stats = existsSync(path) ? lstatSync(path) : undefined
  if (stats?.isDirectory()) return readdirSync(path).flatMap((name) => textsAt(join(path, name)))
  return stats?.isFile() && stats.size <= LIMITS.markdownBytes ? [readFileSync(path, 'latin1')] : []
}
