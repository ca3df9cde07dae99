import { useEffect, useState, type ReactNode } from 'react'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showSettings } from '../../places/settings'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { CopyButton } from '../../ui/copy-button'
import { Field, Input } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { JsonBlock } from '../../ui/json-block'
import { Loaded, Notice } from '../../ui/states'
import { useDraft } from '../../ui/use-draft'

const SYNTAXES = (['json', 'toml'] as const).map((value) => ({ value, label: value.toUpperCase() }))

export function OtherClients(): ReactNode {
  const [name, setName] = useDraft('client name', '')
  const [syntax, setSyntax] = useState<'json' | 'toml'>('json')
  const snippet = useQuery('agents.snippet', { name: name.trim() || undefined }, [])
  useEffect(() => void act('agents.prepareSnippet'), [])
  return (
    <>
      <Field label="Client name" hint="Its own policy and its calls go by this name.">
        <Input placeholder="other" value={name} onChange={setName} />
      </Field>
      <Section
        title="Add this to its MCP settings"
        aside={<Filters label="Syntax" options={SYNTAXES} value={syntax} onChange={setSyntax} />}
      >
        <Loaded query={snippet}>
          {(texts) => (
            <>
              <JsonBlock value={texts[syntax]} />
              <div>
                <CopyButton text={texts[syntax]} />
              </div>
            </>
          )}
        </Loaded>
      </Section>
      <Notice severity="info" action={<Button onClick={() => showSettings('general')}>Settings</Button>}>
        A client that cannot start a program can use the HTTP gateway.
      </Notice>
    </>
  )
}
