import { setOptions, viewOptions } from '../../services'
import type { Handlers } from './context'

export const handlers: Handlers<'options'> = {
  'options.view': ({ id }, { home }) => viewOptions(home, id),
  'options.set': async ({ id, changes }, { home }) => (await setOptions(home, id, changes)).storageNote,
}
