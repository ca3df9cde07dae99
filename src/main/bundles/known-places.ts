import type { Tree, TreeNode } from './folder/tree'

/** Where a folder keeps its catalogues. The first to name an entry wins. */
export const CATALOGUE_PATHS = [
  '.claude-plugin/',
  '.agents/plugins/',
  '.cursor-plugin/',
  '.github/plugin/',
  '',
  '.plugin/',
].map((folder) => `${folder}marketplace.json`)

export function catalogueFiles(tree: Tree): TreeNode[] {
  return CATALOGUE_PATHS.flatMap((path) => {
    const node = tree.find(path)
    return node?.path.toLowerCase() === path ? node : []
  })
}

/** The folder from which the paths of a catalogue in `folder` start. */
export function marketplaceRoot(folder: string): string {
  return folder.replace(
    /[/\\](\.(claude-|codex-|cursor-)?plugin|\.agents[/\\]plugins|\.github[/\\]plugin)$/,
    '',
  )
}
