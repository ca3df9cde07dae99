import type { ComponentKind } from '../../shared/components'
import { KIND_LABELS } from '../../shared/labels'
import type { BundleFolder } from './folder/bundle-folder'
import type { HookSet } from './model'
import { componentOf, type Part, type Reading } from './reading'
import { someOf } from './values'

/** Each kind of component comes from the first reading that has any, so nothing appears twice. */
export function chooseParts(folder: BundleFolder, readings: Reading[]): Part[] {
  const chosen: Part[] = []
  const owners = new Map<ComponentKind, Reading>()
  const known = new Set<string>()

  for (const reading of readings) {
    const leftOut: Part[] = []
    for (const part of reading.parts) {
      if (!owners.has(part.kind)) owners.set(part.kind, reading)
      const key = `${part.kind}:${'skill' in part ? (part.skill.path ?? part.name) : part.name}`
      if (owners.get(part.kind) === reading) chosen.push(part)
      else if (!known.has(key) && 'hookSet' in part && isForAnotherAgent(part.hookSet, chosen))
        chosen.push({ ...part, hookSet: { ...part.hookSet, alternative: true } })
      else if (!known.has(key)) leftOut.push(part)
      known.add(key)
    }
    for (const kind of new Set(leftOut.map((part) => part.kind))) {
      const names = leftOut.filter((part) => part.kind === kind).map(({ name }) => name)
      const [used, unused] = [owners.get(kind)!.manifest.path, reading.manifest.path]
      folder.warn(
        'left-out',
        `The ${KIND_LABELS[kind]}s come from ${used}, so these from ${unused} are left out: ${someOf(names, 20)}.`,
      )
    }
  }
  // Many manifests list their skills under "commands" too.
  const skillFiles = new Set(
    chosen.flatMap((part) => ('skill' in part && part.kind === 'skill' ? part.skill.path : [])),
  )
  const isRepeat = (part: Part): boolean =>
    'skill' in part && part.kind === 'command' && skillFiles.has(part.skill.path)
  return withUniqueNames(
    folder,
    chosen.filter((part) => !isRepeat(part)),
  )
}

function isForAnotherAgent({ dialect }: HookSet, chosen: Part[]): boolean {
  return !chosen.some(
    (part) => 'hookSet' in part && !part.hookSet.alternative && part.hookSet.dialect === dialect,
  )
}

/** A name is what a component is switched off and asked for by. */
function withUniqueNames(folder: BundleFolder, parts: Part[]): Part[] {
  const written = new Set(parts.map(({ kind, name }) => `${kind}:${name}`))
  const lastNumber = new Map<string, number>()
  return parts.map((part) => {
    const key = `${part.kind}:${part.name}`
    let number = (lastNumber.get(key) ?? 0) + 1
    while (number > 1 && written.has(`${key}-${number}`)) number++
    lastNumber.set(key, number)
    if (number === 1) return part

    const name = `${part.name}-${number}`
    const component = componentOf(part)
    folder.warn(
      'same-name',
      `Another ${KIND_LABELS[part.kind]} is called "${part.name}" too, so this one is "${name}".`,
      component.path,
    )
    component.name = name
    return { ...part, name }
  })
}
