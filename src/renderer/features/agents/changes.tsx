import { FilePen, FilePlus, FolderMinus, FolderPlus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Change, ConnectPreview } from '../../../shared/views/agents'
import { Card, Row, Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'

const ACTIONS = {
  'edit-file': [FilePen, 'edited'],
  'create-file': [FilePlus, 'new'],
  'create-folder': [FolderPlus, 'new'],
  'remove-folder': [FolderMinus, 'removed'],
} as const

/** Every file and key that connecting writes, now and for each plugin that comes later. */
export function Changes({
  changes,
  pluginsGoTo,
  skillFolder,
}: Pick<ConnectPreview, 'changes' | 'pluginsGoTo' | 'skillFolder'>): ReactNode {
  const files = changes.filter(({ action }) => action === 'edit-file' || action === 'create-file')
  const folders = changes.filter((change) => !files.includes(change))
  const later = [
    ...(pluginsGoTo?.folders ?? []),
    ...(pluginsGoTo?.keys ?? []).map(({ file, key }) => `${file}: ${key}`),
    ...(skillFolder ? [skillFolder.path] : []),
  ]
  return (
    <>
      {files.length > 0 && (
        <Section title="Files and keys">
          <Card>{files.map(changeRow)}</Card>
        </Section>
      )}
      {folders.length > 0 && (
        <Section title="Folders">
          <FoldedCard>{folders.map(changeRow)}</FoldedCard>
        </Section>
      )}
      {later.length > 0 && (
        <Section title="Where later plugins go">
          <pre className="code-block">{later.join('\n')}</pre>
        </Section>
      )}
    </>
  )
}

function changeRow({ action, path, keys }: Change): ReactNode {
  const [icon, note] = ACTIONS[action]
  return (
    <Row
      key={`${action} ${path}`}
      icon={icon}
      title={<code>{path}</code>}
      note={note}
      detail={keys && <code>{keys.join(', ')}</code>}
    />
  )
}
