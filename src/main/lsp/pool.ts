import { realpathSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import type { ServerAction } from '../../shared/views/gateway'
import type { LiveServer } from '../../shared/views/servers'
import { isInside, PlugboardError } from '../base'
import type { LspServer } from '../bundles'
import { Supervisor } from '../launch'
import { fingerprintOf } from '../mcp'
import type { Effective, Setup } from '../settings'
import type { Document } from './documents'
import { claimFor, lspClaims, type FileClaim } from './routing'
import type { LspSession } from './session'
import { startSession } from './start'

/** One question about one file, which the server has as it is on disk. */
export interface Lookup {
  session: LspSession
  document: Document
  workspace: string
  signal: AbortSignal
}

/** The language servers of one agent connection. Each starts when a file of its language is first asked about. */
export class LspPool {
  private claims: FileClaim[]
  private realWorkspace?: string
  private readonly running = new Map<string, { key: string; supervisor: Supervisor<LspSession> }>()
  private readonly retiring = new Set<Supervisor<LspSession>>()

  constructor(
    private setup: Setup,
    private readonly options: { agent?: string; onChange?: () => void },
  ) {
    this.claims = lspClaims(setup)
  }

  /** Servers that the new setup changes or no longer uses end, once their calls have finished. */
  update(setup: Setup): void {
    if (setup === this.setup) return
    this.setup = setup
    this.realWorkspace = undefined
    this.claims = lspClaims(setup)
    const wanted = new Set(this.claims.map(({ servers }) => this.keyOf(servers[0]!)))
    for (const [id, { key, supervisor }] of this.running) {
      if (wanted.has(key)) continue
      this.running.delete(id)
      this.retiring.add(supervisor)
      void supervisor.retire().then(() => this.retiring.delete(supervisor))
    }
  }

  async ask<T>(file: string, signal: AbortSignal, question: (lookup: Lookup) => Promise<T>): Promise<T> {
    if (!this.setup.workspace) {
      throw new PlugboardError(
        'no-workspace',
        'Language servers need a workspace, and this agent has none.',
        {
          hint: 'Start the agent in a project folder, or give `plugboard gateway serve` a --workspace.',
        },
      )
    }
    const workspace = (this.realWorkspace ??= realpathSync.native(this.setup.workspace))
    const path = realpathSync.native(resolve(workspace, file))
    if (!isInside(workspace, path)) {
      throw new PlugboardError('outside-root', `${file} is outside the workspace ${workspace}.`)
    }
    const { extension, servers } = this.requireClaim(path)
    const server = servers[0]!
    const languageId = server.spec.extensionToLanguage[extension]!
    return this.supervisorOf(server, workspace).use(
      (session) =>
        session.disk.about({ path, languageId }, signal, (document) =>
          question({ session, document, workspace, signal }),
        ),
      signal,
    )
  }

  states(): LiveServer[] {
    return [...this.running.values()].map(({ supervisor }) => supervisor.view())
  }

  /** Does nothing for a server that is not one of these. */
  async control(id: string, action: ServerAction): Promise<void> {
    await this.running.get(id)?.supervisor[action]()
  }

  async stop(): Promise<void> {
    const supervisors = [...this.running.values()].map(({ supervisor }) => supervisor)
    await Promise.all([...supervisors, ...this.retiring].map((supervisor) => supervisor.stop()))
  }

  private requireClaim(path: string): FileClaim {
    const claim = claimFor(this.claims, path)
    if (claim) return claim
    const known = this.claims.map(({ extension }) => extension).join(', ')
    throw new PlugboardError('no-language-server', `No language server handles ${basename(path)}.`, {
      hint: `The enabled ones handle ${known}.`,
    })
  }

  private supervisorOf(server: Effective<LspServer>, workspace: string): Supervisor<LspSession> {
    const known = this.running.get(server.id)
    if (known) return known.supervisor
    const { home } = this.setup
    const supervisor = new Supervisor({
      home,
      id: server.id,
      ...this.options,
      maxRestarts: server.spec.maxRestarts,
      connect: (signal) => startSession(server, { home, workspace }, signal),
    })
    this.running.set(server.id, { key: this.keyOf(server), supervisor })
    return supervisor
  }

  private keyOf(server: Effective<LspServer>): string {
    const { home, workspace } = this.setup
    return [server.id, server.approved, fingerprintOf(home, server), workspace].join('\n')
  }
}
