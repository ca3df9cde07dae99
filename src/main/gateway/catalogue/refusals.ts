import type { Denial } from '../../../shared/views/tools'
import { didYouMean, PlugboardError, shorten } from '../../base'
import type { Catalogue } from './model'

export function unknownTool({ tools }: Catalogue, name: string): PlugboardError {
  const shown = shorten(name, 200)
  const offered = tools.flatMap(({ definition, denial }) => (denial ? [] : definition.name))
  return new PlugboardError('unknown-tool', `No tool is called "${shown}".`, {
    hint: didYouMean(shown, offered) ?? 'Its plugin may be switched off, removed or waiting for approval.',
  })
}

export function denied(name: string, { reason }: Denial): PlugboardError {
  return new PlugboardError('denied', `${name} is denied by policy. ${reason}`, {
    hint: 'The user can allow it in Plugboard, under Tools.',
  })
}
