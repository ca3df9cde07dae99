import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { Finding } from '../../../shared/views/doctor'
import { actFor } from '../../bridge/act'
import { refreshQueries, useQuery } from '../../bridge/use-query'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { Loaded } from '../../ui/states'
import { toast, toastError } from '../../ui/toasts'
import { ProblemRow } from '../problems/problem-row'

async function repair(findings: Finding[]): Promise<void> {
  const only = findings.map(({ id }) => id)
  const tried =
    (await actFor('diagnostics.repair', { only }))?.value.findings.filter(({ id }) => only.includes(id)) ?? []
  const fixed = tried.filter(({ fixed }) => fixed)
  for (const { failure } of tried) if (failure) toastError(failure)
  if (fixed.length > 0)
    toast(
      [`Made ${counted(fixed.length, 'repair')}.`, ...fixed.flatMap(({ outcome }) => outcome ?? [])].join(
        ' ',
      ),
    )
}

/** The state folder's own health: records, installed files and leftovers. */
export function Doctor(): ReactNode {
  const report = useQuery('diagnostics.check')
  const repairable = report.data?.findings.filter(({ repair }) => repair) ?? []
  const actions = (
    <div className="inline">
      <Button variant="link" onClick={refreshQueries}>
        Check again
      </Button>
      {repairable.length > 1 && <Button onClick={() => repair(repairable)}>Repair all</Button>}
    </div>
  )
  return (
    <Section title="Installation" aside={actions}>
      <Loaded query={report}>
        {({ findings }) =>
          findings.length === 0 ? (
            <Card>
              <Row
                icon={CircleCheck}
                title="Nothing to repair"
                note="Records, installed files and the config agree."
              />
            </Card>
          ) : (
            <FoldedCard>
              {findings.map((finding) => (
                <ProblemRow
                  key={finding.id}
                  problem={finding.repair ? { ...finding, hint: undefined } : finding}
                >
                  {finding.repair && <Button onClick={() => repair([finding])}>{finding.repair}</Button>}
                </ProblemRow>
              ))}
            </FoldedCard>
          )
        }
      </Loaded>
    </Section>
  )
}
