import * as z from 'zod/mini'
import { parseJson } from '../../base/json/json'
import { validate } from '../../base/validate'
import { emitHookEvent, listHookPacks } from '../../services/hooks'
import { chooseLanguageServer, listContestedExtensions } from '../../services/lsp'
import { getConfig, setConfig } from '../../services/config'
import { forgetKey, listRemovedKeys, restoreKey } from '../../services/removed-keys'
import { showSettings, trustToReview, trustWorkspace } from '../../services/settings'
import { viewStorage } from '../../services/storage'
import { readSharedPolicy, setSharedPolicy } from '../../services/tools/shared-policy'
import { watched } from '../watch'
import type { Handlers } from './context'
import { httpState, serveHttp } from './http-gateway'

export const handlers: Handlers<'settings'> = {
  'settings.storage': (_, { home }) => viewStorage(home),
  'settings.config': (_, { home }) => getConfig(home).value,
  'settings.setConfig': async ({ key, json }, { home }) => {
    await setConfig(home, key, json === undefined ? undefined : parseJson(json, 'The value'))
  },
  'settings.removedKeys': (_, { home }) => listRemovedKeys(home),
  'settings.restoreKey': async ({ key }, { home }) => void (await restoreKey(home, key)),
  'settings.forgetKey': ({ key }, { home }) => forgetKey(home, key),
  'settings.policy': (_, { home }) => readSharedPolicy(home),
  'settings.setPolicy': (change, { home }) => setSharedPolicy(home, change),
  'settings.effective': ({ workspace }, { home, send }) => showSettings(home, watched(workspace, send)),
  'settings.reviewTrust': ({ workspace }, { home, send }) => trustToReview(home, watched(workspace, send)),
  'settings.trust': async ({ workspace, hash }, { home }) =>
    void (await trustWorkspace(home, workspace, hash)),
  'settings.contestedExtensions': (_, { home }) => listContestedExtensions(home),
  'settings.chooseLanguageServer': ({ extension, serverId }, { home }) =>
    chooseLanguageServer(home, extension, serverId),
  'settings.http': httpState,
  'settings.serveHttp': ({ on, port }, { home, send }) =>
    serveHttp(home, on, port ?? undefined).then(() => send('changed', 'activity')),
  'settings.hookPacks': (_, { home }) => listHookPacks(home),
  'settings.emitHookEvent': ({ event, context }, { home }) =>
    emitHookEvent(home, event, {
      context: validate(z.looseObject({}), parseJson(context.trim() || '{}', 'The context'), 'The context'),
    }),
}
