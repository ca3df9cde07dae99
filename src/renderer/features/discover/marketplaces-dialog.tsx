import { Plus, Store } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { MarketplaceView } from '../../../shared/views/marketplace'
import { call } from '../../bridge/call'
import { refreshQueries, useQuery } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { NO_FILTERS, useDiscover } from '../../places/discover'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { Field, Input } from '../../ui/field'
import { unquoted } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { ErrorState, Loading } from '../../ui/states'
import { MarketplaceRow } from './marketplace-row'

const EXAMPLES = 'A folder, `owner/repo`, a git URL, or the URL of a `marketplace.json`.'

const close = (): void => useDiscover.setState({ managing: undefined })

export function MarketplacesDialog(props: { marketplaces: MarketplaceView[]; source: string }): ReactNode {
  const { marketplaces } = props
  const [source, setSource] = useState(props.source)
  const [name, setName] = useState<string>()
  const { run, cancel, running, progress, error } = useTask()
  const wellKnown = useQuery('discover.wellKnown', undefined, []).data ?? []
  const offers = wellKnown.filter((offer) => !marketplaces.some(({ name }) => name === offer.name))
  const isNameTaken = error?.code === 'namesake'

  async function add(input: { source: string; name?: string }): Promise<void> {
    if (!(await run((task) => call('discover.add', input, task)))) return
    setSource('')
    setName(undefined)
    useDiscover.setState(NO_FILTERS)
    await refreshQueries(['marketplaces'])
  }
  async function chooseFolder(): Promise<void> {
    const path = await call('desktop.choosePath', { kind: 'folder' })
    if (!path) return
    setSource(path)
    await add({ source: path })
  }

  const actions = (
    <>
      <Button onClick={() => void chooseFolder()}>Choose a folder…</Button>
      <Button type="submit" variant="primary" disabled={!source.trim()} busy={running}>
        Add
      </Button>
    </>
  )
  return (
    <Dialog
      wide
      title="Marketplaces"
      subtitle="Each is contacted only when you add or refresh it, and can be browsed offline."
      onClose={close}
      onSubmit={() => void add({ source: unquoted(source), name })}
      footer={running ? <Button onClick={cancel}>Cancel</Button> : <Button onClick={close}>Done</Button>}
    >
      <Field label="Add a marketplace" hint={<Prose text={EXAMPLES} />} action={actions}>
        <Input data-autofocus value={source} onChange={setSource} />
      </Field>
      {running && <Loading progress={progress} />}
      {error && (
        <ErrorState error={isNameTaken ? { ...error, hint: 'Give this one another name.' } : error} />
      )}
      {(isNameTaken || name !== undefined) && (
        <Field label="Name">
          <Input value={name ?? ''} onChange={setName} />
        </Field>
      )}
      {offers.length > 0 && (
        <Section title="Well known">
          <Card>
            {offers.map(({ title, description, source }) => (
              <Row key={source} icon={Store} title={title} note={source} detail={description}>
                <Button
                  icon={Plus}
                  aria-label={`Add ${title}`}
                  disabled={running}
                  onClick={() => add({ source })}
                >
                  Add
                </Button>
              </Row>
            ))}
          </Card>
        </Section>
      )}
      <Section title="Yours">
        <Card>
          {marketplaces.map((marketplace) => (
            <MarketplaceRow key={marketplace.name} marketplace={marketplace} />
          ))}
        </Card>
      </Section>
    </Dialog>
  )
}
