import { ScrollText } from 'lucide-react'
import type { ReactNode } from 'react'
import { useQuery } from '../../bridge/use-query'
import { useDiagnostics } from '../../places/diagnostics'
import { Select } from '../../ui/field'
import { LogView } from '../../ui/log-view'
import { EmptyState, Loaded } from '../../ui/states'

export function LogsTab(): ReactNode {
  const { logSubject } = useDiagnostics()
  return (
    <Loaded query={useQuery('diagnostics.logs', undefined, ['activity'])}>
      {(lines) => {
        const writers = new Set([...lines.map(({ writer }) => writer), ...(logSubject ? [logSubject] : [])])
        if (lines.length === 0) {
          return (
            <EmptyState icon={ScrollText} title="Nothing logged yet">
              What servers and hook packs print shows here, with secrets hidden.
            </EmptyState>
          )
        }
        return (
          <LogView lines={lines.filter(({ writer }) => !logSubject || writer === logSubject)}>
            <Select
              aria-label="Whose log"
              value={logSubject ?? ''}
              options={[
                { value: '', label: 'All logs' },
                ...[...writers].sort().map((value) => ({ value, label: value })),
              ]}
              onChange={(value) => useDiagnostics.setState({ logSubject: value || undefined })}
            />
          </LogView>
        )
      }}
    </Loaded>
  )
}
