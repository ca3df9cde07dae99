import { call } from '../../bridge/call'
import { onEvent } from '../../bridge/events'
import { reviewInstall } from '../../places/install'
import { toast, toastError } from '../../ui/toasts'
import { isDialogOpen } from './actions'

/** Opens the review for the link that started the app, and for each later one. */
export function followLinks(): () => void {
  void followLink()
  return onEvent('link', () => void followLink())
}

async function followLink(): Promise<void> {
  const link = await call('integration.takeLink')
  if (!link) return
  if ('error' in link) return toastError(link.error)
  const review = (): void => reviewInstall(link.request)
  // A web page must not swap what the user is about to say yes to.
  if (!isDialogOpen()) return review()
  toast(`A link offers \`${link.request.sources.join(', ')}\`.`, { label: 'Review', run: review })
}
