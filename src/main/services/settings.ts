import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { SettingsView, TrustReview } from '../../shared/views/settings'
import { PlugboardError, redactConfig, redactText } from '../base'
import { assertFolder } from '../gateway'
import {
  effectivePolicy,
  NO_SETTINGS,
  projectTrust,
  readSetup,
  readWorkspaceSettings,
  workspaceSettingsFile,
  type Effective,
} from '../settings'
import { writeTrust, type Home } from '../store'

/** Every effective value, and the layer that set it. */
export function showSettings(home: Home, folder?: string): SettingsView {
  assertFolder(folder || undefined)
  const workspace = folder && resolve(folder)
  const setup = readSetup(home, workspace)
  const { tools, sources: policySources } = effectivePolicy(setup)
  const sources = { ...setup.sources, ...policySources }

  const section = (
    key: string,
    servers: Effective<{ name: string; path?: string }>[],
  ): Record<string, unknown> => {
    const shown = new Map<string, unknown>()
    for (const { id, spec, layer, amendedBy, owners } of servers.filter(({ enabled }) => enabled)) {
      const { name, path, ...entry } = spec
      const label = shown.has(name) ? id : name
      shown.set(label, entry)
      sources[`${key}.${label}`] = amendedBy ?? (layer === 'bundle' ? `bundle:${owners.join(',')}` : layer)
    }
    return Object.fromEntries(shown)
  }

  const settings = redactConfig({
    mcpServers: section('mcpServers', setup.mcpServers),
    lspServers: section('lspServers', setup.lspServers),
    ...(Object.keys(tools).length > 0 && { tools }),
    ...setup.settings,
  })
  return { settings, sources, workspace, awaitsTrust: setup.awaitsTrust, diagnostics: setup.diagnostics }
}

export function reviewTrust(home: Home, folder: string): TrustReview {
  assertFolder(folder)
  const local = readWorkspaceSettings(home, resolve(folder))
  if (!local) {
    const { folder: workspace, trusted } = projectTrust(home, resolve(folder))
    return { workspace, file: workspaceSettingsFile(workspace), hash: NO_SETTINGS, trusted, guarded: {} }
  }
  const { workspace, file, hash, trusted, guarded } = local
  const shown = JSON.stringify(guarded, (_, value: unknown) =>
    typeof value === 'string' ? redactText(value) : value,
  )
  return { workspace, file, hash, trusted, guarded: JSON.parse(shown) as TrustReview['guarded'] }
}

/** Undefined for a workspace that is gone. */
export function trustToReview(home: Home, folder: string): TrustReview | undefined {
  return existsSync(folder) ? reviewTrust(home, folder) : undefined
}

/** Trusts the file as it was when `hash` was reviewed; no hash takes the trust back. */
export async function trustWorkspace(home: Home, folder: string, hash?: string): Promise<TrustReview> {
  const review = reviewTrust(home, folder)
  if (hash !== undefined && hash !== review.hash) {
    throw new PlugboardError('changed', `${review.file} changed while you were reviewing it.`, {
      hint: 'Review it again.',
    })
  }
  await writeTrust(home, review.workspace, hash)
  return { ...review, trusted: hash !== undefined }
}
