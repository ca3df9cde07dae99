import { marketplaceRoot, PLUGIN_MANIFESTS } from '../bundles'

const PLUGIN_FILES = new Set(
  [...PLUGIN_MANIFESTS, 'SKILL.md', 'README.md'].map((path) => path.split('/').at(-1)!.toLowerCase()),
)

/** Whether a file stands for the plugin that it is in. */
export function isPluginFile(name: string): boolean {
  return PLUGIN_FILES.has(name.toLowerCase())
}

/** The plugin or marketplace that a person means by one of its files, or by the folder of its manifest. */
export function folderMeantBy(path: string, isFile: boolean): string {
  const rooted = `./${path}`
  const folder = isFile
    ? rooted.replace(/(\/(commands|agents|hooks|rules)(?=\/(?!SKILL\.md$)[^/]*$))?[/\\][^/\\]*$/i, '')
    : rooted
  return marketplaceRoot(folder).slice(2) || '.'
}
