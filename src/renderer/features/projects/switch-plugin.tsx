import type { ReactNode } from 'react'
import { create } from 'zustand'
import { act, actFor } from '../../bridge/act'
import { Card, Row } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'

interface Choice {
  id: string
  /** Absent to follow the switch for all projects again. */
  enabled?: boolean
  project: string
}

const useQuestion = create<{ question?: { choice: Choice; files: string[] } }>(() => ({}))

/** Asks first where that edits a file which the project had before. */
export async function switchInProject(choice: Choice): Promise<void> {
  const files = (await actFor('projects.previewSwitch', choice))?.value.sharedFiles
  if (files?.length) useQuestion.setState({ question: { choice, files } })
  else if (files) await act('projects.switch', choice)
}

export function SharedFilesQuestion(): ReactNode {
  const { question } = useQuestion()
  const close = (): void => useQuestion.setState({ question: undefined })
  if (!question) return null
  return (
    <Dialog
      title="Edit files of this project?"
      subtitle="An agent keeps its choices for a project in these, so git may show the change."
      onClose={close}
      footer={
        <DialogButtons onCancel={close} onClick={() => act('projects.switch', question.choice).then(close)}>
          Edit and switch
        </DialogButtons>
      }
    >
      <Card>
        {question.files.map((file) => (
          <Row key={file} title={<code>{file}</code>} />
        ))}
      </Card>
    </Dialog>
  )
}
