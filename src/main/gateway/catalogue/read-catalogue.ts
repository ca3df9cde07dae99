import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { previewNames } from '../exposed-tools'
import { createProviders } from '../providers/all'
import { scopeOf, type Audience } from '../scope'
import { buildCatalogue } from './catalogue'
import type { Catalogue } from './model'

/** What a gateway would offer now, from the caches alone. */
export function readCatalogue(home: Home, { agent, workspace }: Audience = {}): Catalogue {
  const scope = scopeOf(readSetup(home, workspace), agent)
  return buildCatalogue(scope, createProviders(), previewNames(scope.setup))
}
