import { randomUUID } from 'node:crypto'
import type { HookResult } from '../../shared/views/content'
import type { JsonObject } from '../base'
import type { HookPack } from '../bundles'
import type { Effective, Setup } from '../settings'
import { mayRun, packsFor } from './listeners'
import { HookRunner } from './runner'

/** The hook packs of one agent connection, or of one `hooks emit`. Each has a process of its own. */
export class HookPool {
  private readonly sessionKey = randomUUID()
  private readonly runners = new Map<string, HookRunner>()

  /** Resolves when every pack that listens has finished or failed. Never rejects. */
  emit(setup: Setup, name: string, details: JsonObject, at = Date.now()): Promise<HookResult[]> {
    const { home, workspace, settings } = setup
    const event = {
      name,
      at,
      sessionKey: this.sessionKey,
      context: { workspaceDir: workspace, settings, ...details },
    }
    return Promise.all(
      packsFor(setup, name).map((pack) => {
        const key = keyOf(pack, setup)
        const runner = this.runners.get(key) ?? new HookRunner(pack, { home, workspace })
        this.runners.set(key, runner)
        return runner.run(event)
      }),
    )
  }

  /** Stops the packs that the new setup changes or no longer runs. */
  update(setup: Setup): void {
    const wanted = setup.hookPacks.filter(mayRun).map((pack) => keyOf(pack, setup))
    for (const [key, runner] of this.runners) {
      if (wanted.includes(key)) continue
      this.runners.delete(key)
      void runner.stop()
    }
  }

  async stop(): Promise<void> {
    const runners = [...this.runners.values()]
    this.runners.clear()
    await Promise.all(runners.map((runner) => runner.stop()))
  }
}

function keyOf({ id, plugin }: Effective<HookPack>, { workspace }: Setup): string {
  return [id, plugin!.root, workspace].join('\n')
}
