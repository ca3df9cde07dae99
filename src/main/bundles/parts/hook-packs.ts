import { PlugboardError } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { descriptionIn, nameIn } from '../frontmatter'
import { EMITTED_EVENTS, listensTo } from '../hook-events'
import { broken, type Part } from '../reading'
import { defined, objectOf, someOf, textOf, textsOf } from '../values'

const HANDLERS = ['handler.ts', 'handler.js', 'index.ts', 'index.js']

/** Each place is a folder of packs, or one pack. */
export function readHookPacks(folder: BundleFolder, places: TreeNode[]): Part[] {
  const candidates = places.flatMap((place) =>
    folder.child(place, 'HOOK.md') ? place : folder.children(place),
  )
  return [...new Set(candidates)].flatMap((pack) => {
    const file = folder.usable(pack) && folder.child(pack, 'HOOK.md')
    if (!file) return []
    try {
      return readHookPack(folder, pack, file)
    } catch (error) {
      return broken('hook-pack', folder.parentName(file), file.path, error)
    }
  })
}

export function handlerIn(folder: BundleFolder, pack: TreeNode): TreeNode | undefined {
  return HANDLERS.map((name) => folder.child(pack, name)).find((node) => node && !node.isFolder)
}

function readHookPack(folder: BundleFolder, pack: TreeNode, file: TreeNode): Part {
  const markdown = folder.markdown(file)
  const handler = handlerIn(folder, pack)
  if (handler?.fault) throw handler.fault
  if (!handler) {
    throw new PlugboardError('missing-handler', `${file.path} has no handler.ts or handler.js beside it.`)
  }
  const settings = objectOf(objectOf(markdown.frontmatter.metadata).openclaw)
  const events = textsOf(settings.events)
  const identity = defined({
    name: nameIn(markdown) ?? folder.parentName(file),
    description: descriptionIn(markdown),
    path: file.path,
  })
  if (EMITTED_EVENTS.some((event) => listensTo(events, event))) {
    const exportName = textOf(settings.export) ?? 'default'
    return {
      kind: 'hook-pack',
      name: identity.name,
      pack: { ...identity, handler: handler.path, exportName, events },
    }
  }
  const reason =
    events.length > 0
      ? `It waits for ${someOf(events)}, which Plugboard does not send.`
      : 'Its HOOK.md lists no events under metadata.openclaw.events.'
  return { kind: 'hook-pack', ...identity, status: 'not-run', reason }
}
