import { PlugboardError } from '../../base'

const roots = new Set<string>()

/** Lets the window read this plugin's files. */
export function shown<Plugin extends { root: string }>(plugin: Plugin): Plugin {
  // A preview whose files were not kept has no root.
  if (plugin.root) roots.add(plugin.root)
  return plugin
}

export function readableRoot(root: string): string {
  if (roots.has(root)) return root
  throw new PlugboardError('not-found', 'That folder belongs to no plugin.')
}
