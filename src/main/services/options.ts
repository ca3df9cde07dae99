import type { OptionValue } from '../../shared/components'
import type { OptionChanges, OptionsView, OptionView } from '../../shared/views/options'
import { didYouMean, own, PlugboardError, redactConfig } from '../base'
import { outsideValue } from '../launch'
import { deleteSecrets, describeStorage, optionSecret, readSecretRecords, writeSecret } from '../secrets'
import { readSetup } from '../settings'
import { editConfig, type ConfigEdit, type Home } from '../store'
import { readOptionValue } from './options/read-value'
import { findSubject, type Field, type Subject } from './options/subject'
import { unmask } from './refuse-mask'

/** The options and variables of a plugin, or of one of the user's own servers. Opens no keychain. */
export async function viewOptions(home: Home, id: string): Promise<OptionsView> {
  const subject = findSubject(readSetup(home), id)
  const options = await Promise.all(subject.fields.map((field) => viewField(home, subject, field)))
  const storage = (['file', 'keychain'] as const).find((kind) =>
    options.some(({ source }) => source === kind),
  )
  return { id: subject.id, options, storageNote: storage && describeStorage(home, storage) }
}

/** Checks every value before it stores any. Sensitive ones never reach the config. Empty text clears a value. */
export async function setOptions(home: Home, id: string, changes: OptionChanges): Promise<OptionsView> {
  const subject = findSubject(readSetup(home), id)
  const checked = Object.entries(changes).map(([key, typed]) => {
    const { spec } = fieldOf(subject, key)
    if (String(typed ?? '').trim() === '') return { spec, value: undefined }
    const value = readOptionValue(spec, typed!)
    const before = own(subject.plugin?.entry.options, key) ?? spec.default
    return {
      spec,
      value: spec.sensitive ? value : (unmask(value, redactConfig(before), before, key) as OptionValue),
    }
  })

  for (const { spec, value } of checked) {
    const name = optionSecret(subject.owner, spec.key)
    if (spec.sensitive && value !== undefined) await writeSecret(home, name, String(value))
    else await deleteSecrets(home, (other) => other === name)
  }
  const edits = checked.map(({ spec, value }): ConfigEdit => [
    ['plugins', 'entries', subject.id, 'options', spec.key],
    spec.sensitive ? undefined : value,
  ])
  if (subject.plugin) await editConfig(home, () => edits)
  return viewOptions(home, id)
}

function fieldOf({ id, fields }: Subject, key: string): Field {
  const field = fields.find(({ spec }) => spec.key === key)
  if (field) return field
  const keys = fields.map(({ spec }) => spec.key)
  throw new PlugboardError('unknown-option', `${id} has no option "${key}".`, {
    hint: didYouMean(key, keys) ?? (keys.length > 0 ? `Its options are ${keys.join(', ')}.` : 'It has none.'),
  })
}

async function viewField(
  home: Home,
  { owner, plugin }: Subject,
  { spec, usedIn, isVariable }: Field,
): Promise<OptionView> {
  const shown = (value?: OptionValue): OptionValue | undefined =>
    spec.sensitive ? undefined : redactConfig(value)
  const view = { ...spec, default: shown(spec.default), usedIn }
  const stored = readSecretRecords(home)[optionSecret(owner, spec.key)]
  if (stored) return { ...view, source: stored.storage }
  const value = own(plugin?.entry.options, spec.key)
  if (value !== undefined) return { ...view, source: 'config', value: shown(value) }
  if (isVariable && (await outsideValue(spec.key, spec.required, { home, dry: true })))
    return { ...view, source: 'environment' }
  return spec.default === undefined ? view : { ...view, source: 'default', value: view.default }
}
