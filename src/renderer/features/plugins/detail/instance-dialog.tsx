import { useState, type ReactNode } from 'react'
import type { PluginRow } from '../../../../shared/views/plugin'
import { openReview } from '../../../places/install'
import { Button } from '../../../ui/button'
import { Dialog } from '../../../ui/dialog'
import { Field, Input } from '../../../ui/field'

export function InstanceDialog({ plugin, onClose }: { plugin: PluginRow; onClose: () => void }): ReactNode {
  const [name, setName] = useState('')
  const submit = (): void => {
    onClose()
    openReview({ instance: { of: plugin.id, as: name } })
  }
  return (
    <Dialog
      title={`Add another account for ${plugin.displayName || plugin.name}`}
      subtitle="It is installed once more, with its own options, sign-ins, data and tool names."
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!name.trim()}>
            Review
          </Button>
        </>
      }
    >
      <Field
        label="Name"
        hint="Letters, digits and hyphens. Your agents see it in the names of its tools and skills."
      >
        <Input data-autofocus placeholder={`${plugin.name}-work`} value={name} onChange={setName} />
      </Field>
    </Dialog>
  )
}
