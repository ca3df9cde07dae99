import { FileArchive, Folder } from 'lucide-react'
import { type ReactNode } from 'react'
import { call } from '../../bridge/call'
import { closeInstall, reviewInstall, useInstall } from '../../places/install'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { Checkbox, Field, Input } from '../../ui/field'
import { unquoted } from '../../ui/format'
import { Prose } from '../../ui/prose'

const EXAMPLES = 'A folder, an archive or its URL, a git URL, `owner/repo`, `npm:NAME` or `name@marketplace`.'

export default function SourceDialog(): ReactNode {
  const { typedSource: source, typedName, linksFolder: link } = useInstall()
  const as = typedName.trim() || undefined

  async function choose(kind: 'folder' | 'archive'): Promise<void> {
    const path = await call('desktop.choosePath', { kind })
    if (path) reviewInstall({ sources: [path], as, link: link && kind === 'folder' })
  }

  return (
    <Dialog
      title="Install a plugin"
      subtitle="You see what it holds and runs before anything is installed."
      onClose={closeInstall}
      onSubmit={() => reviewInstall({ sources: [unquoted(source)], as, link })}
      footer={
        <>
          <Button onClick={closeInstall}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!source.trim()}>
            Review
          </Button>
        </>
      }
    >
      <Field label="Source" hint={<Prose text={EXAMPLES} />}>
        <Input
          data-autofocus
          value={source}
          onChange={(typedSource) => useInstall.setState({ typedSource })}
        />
      </Field>
      <div className="inline">
        <Button icon={Folder} onClick={() => choose('folder')}>
          Choose a folder…
        </Button>
        <Button icon={FileArchive} onClick={() => choose('archive')}>
          Choose an archive…
        </Button>
      </div>
      <Field
        label="Install as"
        hint="Optional. A name such as “slack-work” gives it separate options, sign-ins and data."
      >
        <Input value={typedName} onChange={(typedName) => useInstall.setState({ typedName })} />
      </Field>
      <Checkbox checked={link} onChange={(linksFolder) => useInstall.setState({ linksFolder })}>
        Link the folder instead of copying it <span className="muted">for a plugin that you are writing</span>
      </Checkbox>
    </Dialog>
  )
}
