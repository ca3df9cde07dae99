import { redactConfig } from '../../base'
import type { Provider, Scope } from './provider'

const RESOURCE = { uri: 'plugboard://settings', mimeType: 'application/json' }
const ABOUT = {
  name: 'settings',
  description: 'The settings that plugins, the user and this workspace give.',
}

const hasSettings = ({ setup }: Scope): boolean => Object.keys(setup.settings).length > 0

/** Offers the settings keys that Plugboard does not act on itself. */
export const settingsProvider: Provider = {
  resources: (scope) => Promise.resolve(hasSettings(scope) ? [{ ...RESOURCE, ...ABOUT }] : []),
  readResource: ({ setup }, uri) =>
    Promise.resolve(
      uri === RESOURCE.uri
        ? { contents: [{ ...RESOURCE, text: JSON.stringify(redactConfig(setup.settings), null, 2) }] }
        : undefined,
    ),
}
