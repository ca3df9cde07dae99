import type { LogLine } from '../../shared/views/activity'
import type { HookPackRow, HookResult } from '../../shared/views/content'
import { PlugboardError, type JsonObject } from '../base'
import { assertFolder, chooseWorkspace } from '../gateway'
import { bundleOf, readSetup } from '../settings'
import { findById, type Home } from '../store'
import { readLogs } from './logs'
import { hookPackView } from './plugins/components'

/** Every installed hook pack, those that do not run too. */
export function listHookPacks(home: Home): HookPackRow[] {
  const { plugins, hookPacks } = readSetup(home)
  const runnable = hookPacks.map(({ plugin, spec, enabled, approved }): HookPackRow => {
    const { status, reason, remedy } = hookPackView(spec, approved)
    const { name, description, events } = spec
    return { plugin: plugin!.id, name, description, events, enabled, status, reason, remedy }
  })
  const inert = plugins
    .filter(({ summary }) => summary.counts.some(({ kind }) => kind === 'hook-pack'))
    .flatMap((plugin) =>
      bundleOf(home, plugin)
        .inert.filter(({ kind }) => kind === 'hook-pack')
        .map(({ name, description, status, reason }): HookPackRow => {
          return { plugin: plugin.id, name, description, events: [], enabled: plugin.enabled, status, reason }
        }),
    )
  return [...runnable, ...inert]
}

export function readHookLog(home: Home, plugin: string): LogLine[] {
  return readLogs(home, findById(readSetup(home).plugins, plugin).id)
}

/** Sends one event to the packs that listen for it, and waits for them. */
export async function emitHookEvent(
  home: Home,
  event: string,
  { context = {}, workspace }: { context?: JsonObject; workspace?: string },
): Promise<HookResult[]> {
  if (!/^[\w-]+(:[\w-]+)*$/.test(event)) {
    throw new PlugboardError('usage', `"${event}" is no event name.`, {
      hint: 'Write it like gateway:startup.',
    })
  }
  assertFolder(workspace)
  const setup = readSetup(home, chooseWorkspace(workspace ?? process.cwd()))
  const { HookPool } = await import('../hook-packs/pool')
  const pool = new HookPool()
  try {
    return await pool.emit(setup, event, context)
  } finally {
    await pool.stop()
  }
}
