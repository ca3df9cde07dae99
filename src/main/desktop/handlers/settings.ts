import * as z from 'zod/mini'
import { parseJson, validate } from '../../base'
import {
  chooseLanguageServer,
  emitHookEvent,
  forgetKey,
  getConfig,
  listContestedExtensions,
  listHookPacks,
  listRemovedKeys,
  readSharedPolicy,
  restoreKey,
  setConfig,
  setSharedPolicy,
  showSettings,
  trustToReview,
  trustWorkspace,
  viewStorage,
} from '../../services'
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
