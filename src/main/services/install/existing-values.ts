import type { ReviewedVariable } from '../../../shared/views/review'
import { redactUrl } from '../../base'
import { variablesOf, type Runnable } from '../../bundles'
import { outsideValue } from '../../launch'
import type { Home } from '../../store'

/** Marks the variables that a server would take from the user's environment without anyone typing them. */
export function withExistingValues(
  home: Home,
  { mcpServers, lspServers }: Runnable,
  variables: ReviewedVariable[],
): Promise<ReviewedVariable[]> {
  const receiversOf = (key: string): string[] =>
    [...mcpServers, ...lspServers]
      .filter((server) =>
        variablesOf(server).some(
          ({ placeholder }) => placeholder.kind === 'variable' && placeholder.key === key,
        ),
      )
      .map((server) => ('url' in server ? hostOf(server.url) : `the program of ${server.name}`))
  return Promise.all(
    variables.map(async (variable) => {
      const receivers = [...new Set(receiversOf(variable.key))]
      const exists = receivers.length > 0 && (await outsideValue(variable.key, true, { home, dry: true }))
      return exists ? { ...variable, existingGoesTo: receivers } : variable
    }),
  )
}

const hostOf = (url: string): string => (!url.includes('${') && URL.parse(url)?.host) || redactUrl(url)
