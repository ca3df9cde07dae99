import { within } from '../../base'
import { packsFor, type HookPool } from '../../hook-packs'
import type { GatewayEvent, Provider, Scope } from './provider'

/** How long a restart or an exit waits for handlers. */
const PATIENCE_MS = 5000

export function hooksProvider(): Provider {
  let pool: Promise<HookPool> | undefined
  let handled: Promise<unknown> = Promise.resolve()

  const emit = async ({ setup, agent }: Scope, event: GatewayEvent): Promise<void> => {
    const at = Date.now()
    const { name, tool, ...outcome } = { tool: undefined, ...event }
    pool ??= import('../../hook-packs/pool').then(({ HookPool }) => new HookPool())
    await (await pool).emit(setup, name, { agentId: agent, toolName: tool, ...outcome }, at)
  }

  return {
    onEvent(scope, event) {
      if (packsFor(scope.setup, event.name).length > 0) {
        const emitted = emit(scope, event).catch(() => {})
        handled = handled.then(() => emitted)
      }
      // Earlier events are waited for too: the last call's `tool:after` comes just before the agent leaves.
      const isLast = event.name === 'gateway:shutdown' || event.name === 'gateway:pre-restart'
      return isLast && pool ? within(PATIENCE_MS, handled).then(() => {}) : undefined
    },
    onChange: ({ setup }) => void pool?.then((hooks) => hooks.update(setup)),
    stop: async () => (await pool)?.stop(),
  }
}
