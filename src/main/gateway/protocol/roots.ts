import { fileURLToPath } from 'node:url'
import { isObject, within, type JsonObject } from '../../base'
import type { AgentSession } from '../session/session'
import { chooseWorkspace } from '../workspace'

const PATIENCE_MS = 2000
/** A client that always fails must not pay for the question at every request. */
const MOST_FAILURES = 3

/** Takes the workspace from the client's roots, where nothing more definite names it. */
export class RootFinder {
  private asking?: Promise<unknown>
  private failures = 0

  constructor(private readonly session: AgentSession) {}

  /** Asks once, or again after a failure. Requests wait for the answer, because the workspace's settings may deny a tool. */
  ensure(ask: () => Promise<JsonObject>): Promise<unknown> | undefined {
    if (!this.session.capabilities.roots) return undefined
    return (this.asking ??= within(
      PATIENCE_MS,
      ask().then(
        (answer) => this.adopt(answer),
        () => {
          if (++this.failures < MOST_FAILURES) this.forget()
        },
      ),
    ))
  }

  forget(): void {
    this.asking = undefined
  }

  private adopt({ roots }: JsonObject): void {
    const workspace = chooseWorkspace(...(Array.isArray(roots) ? roots : []).map(pathOf))
    if (workspace && workspace !== this.session.workspace) this.session.moveTo(workspace)
  }
}

function pathOf(root: unknown): string | undefined {
  try {
    return isObject(root) ? fileURLToPath(String(root.uri)) : undefined
  } catch {
    return undefined
  }
}
