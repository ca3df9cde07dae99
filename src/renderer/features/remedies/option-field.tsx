import type { ReactNode } from 'react'
import type { OptionValue } from '../../../shared/components'
import type { OptionView } from '../../../shared/views/options'
import { call } from '../../bridge/call'
import { Button } from '../../ui/button'
import { Checkbox, Field, Input, Select, TextArea } from '../../ui/field'

interface OptionFieldProps {
  option: OptionView
  /** What the user has typed since the last save; `null` clears the value. */
  draft?: OptionValue | null
  onChange: (value: OptionValue | null) => void
}

const SECRET_STATES: Partial<Record<string, string>> = {
  keychain: 'Saved in your keychain',
  file: 'Saved in a private file',
  environment: 'Taken from your environment',
}

export function OptionField({ option, draft, onChange }: OptionFieldProps): ReactNode {
  const {
    key,
    title = key,
    type,
    description,
    required,
    sensitive,
    multiple,
    choices,
    source,
    usedIn,
  } = option
  const value = (draft === undefined ? option.value : draft) ?? ''
  const text = [value].flat().join('\n')
  const hint = [description, usedIn.length > 0 && `Goes to ${usedIn.join('; ')}.`].filter(Boolean).join(' ')
  const label = required ? `${title} (required)` : title

  if (sensitive) {
    const isSaved = (source === 'keychain' || source === 'file') && draft !== null
    const placeholder = draft === null ? 'Removed when you save' : (SECRET_STATES[source ?? ''] ?? 'Not set')
    return (
      <Field
        label={label}
        hint={hint}
        action={
          isSaved && (
            <Button aria-label={`Remove ${title}`} onClick={() => onChange(null)}>
              Remove
            </Button>
          )
        }
      >
        <Input type="password" placeholder={placeholder} value={text} onChange={onChange} />
      </Field>
    )
  }
  if (type === 'boolean') {
    return (
      <div>
        <Checkbox checked={value === true} onChange={onChange}>
          {title}
        </Checkbox>
        <p className="muted small">{hint}</p>
      </div>
    )
  }
  if (multiple) {
    return (
      <Field label={`${label}, one on each line`} hint={hint}>
        <TextArea rows={3} value={text} onChange={(lines) => onChange(lines.split('\n'))} />
      </Field>
    )
  }
  if (choices) {
    const options = ['', ...choices].map((choice) => ({ value: choice, label: choice || 'Not set' }))
    return (
      <Field label={label} hint={hint}>
        <Select options={options} value={text} onChange={onChange} />
      </Field>
    )
  }

  const choose = async (): Promise<void> => {
    const path = await call('desktop.choosePath', { kind: type === 'file' ? 'file' : 'folder' })
    if (path) onChange(path)
  }
  const isPath = type === 'file' || type === 'directory'
  return (
    <Field
      label={label}
      hint={hint}
      action={
        isPath && (
          <Button aria-label={`Choose ${title}`} onClick={choose}>
            Choose…
          </Button>
        )
      }
    >
      <Input value={text} onChange={onChange} />
    </Field>
  )
}
