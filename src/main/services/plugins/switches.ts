import { componentKey, type ComponentKind } from '../../../shared/components'
import { didYouMean, own, PlugboardError } from '../../base'
import { editConfig, findById, idFinder, readRecords, type ConfigEdit, type Home } from '../../store'

/** Returns their full ids. */
export async function setPluginEnabled(
  home: Home,
  typed: string | string[],
  enabled: boolean,
): Promise<string[]> {
  let ids: string[] = []
  await editConfig(home, () => {
    ids = [typed]
      .flat()
      .map(idFinder(readRecords(home)))
      .map(({ id }) => id)
    return ids.map((id): ConfigEdit => [['plugins', 'entries', id, 'enabled'], enabled])
  })
  return ids
}

export async function setComponentEnabled(
  home: Home,
  typedId: string,
  component: { kind: ComponentKind; name: string },
  enabled: boolean,
): Promise<void> {
  const key = componentKey(component)
  await editConfig(home, (config) => {
    const { id } = findById(readRecords(home), typedId)
    const others = (own(config.plugins?.entries, id)?.disabled ?? []).filter((other) => other !== key)
    const disabled = enabled ? others : [...others, key].sort()
    return [[['plugins', 'entries', id, 'disabled'], disabled.length > 0 ? disabled : undefined]]
  })
}

/** The switchable component that `typed` names, as `kind:name` or by its name alone. */
export function findComponent<T extends { kind: ComponentKind; name: string; enabled?: boolean }>(
  components: T[],
  typed: string,
): T {
  const switchable = components.filter(({ enabled }) => enabled !== undefined)
  const [match, ...others] = switchable.filter((component) =>
    [componentKey(component), component.name].includes(typed),
  )
  if (match && others.length === 0) return match
  const keys = (match ? [match, ...others] : switchable).map(componentKey)
  throw new PlugboardError('unknown-component', `"${typed}" does not name one component that runs.`, {
    hint:
      (!match && didYouMean(typed, keys)) ||
      (keys.length > 0 ? `Name one of: ${keys.join(', ')}.` : undefined),
  })
}
