import { useEffect, type ReactNode } from 'react'
import { useQuery } from '../../bridge/use-query'
import { askForTrust } from '../../places/settings'
import { toast } from '../../ui/toasts'

/** Each version of a file is brought up once. */
const offered = new Set<string>()

export function useGatewayWorkspaces(): string[] {
  const gateways = useQuery('gateway.status', undefined, ['activity']).data?.gateways ?? []
  return [...new Set(gateways.flatMap(({ workspace }) => workspace ?? []))]
}

/** Offers the trust prompt for the workspaces of running gateways. A modal could catch a key meant for something else. */
export function TrustWatch(): ReactNode {
  return useGatewayWorkspaces().map((workspace) => <Offer key={workspace} workspace={workspace} />)
}

function Offer({ workspace }: { workspace: string }): ReactNode {
  const { data: review } = useQuery('settings.reviewTrust', { workspace }, ['setup', 'activity'])
  useEffect(() => {
    if (!review || review.trusted || Object.keys(review.guarded).length === 0) return
    if (offered.has(review.file + review.hash)) return
    offered.add(review.file + review.hash)
    toast(`\`${review.workspace}\` has settings that wait for your trust.`, {
      label: 'Review',
      run: () => askForTrust(review),
    })
  }, [review])
  return null
}
