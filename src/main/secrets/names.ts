import { sha256 } from '../base'
import type { RemoteServer } from '../bundles'
import { sharesServers, type Effective } from '../settings'

const SHARED = '(plugins)'

/** The owner of the secrets of a server that belongs to no plugin. */
export function serverOwner(id: string): string {
  return `server:${id}`
}

/** Whose secrets a server may read: its own plugins' and no other's. */
export function secretOwners({ id, plugin, owners }: Effective<unknown>): string[] {
  return plugin ? [plugin.owner, ...owners.filter((other) => other !== plugin.id)] : [serverOwner(id)]
}

export function optionSecret(owner: string, key: string): string {
  return `option/${owner}/${key}`
}

/** By address, so that a sign-in outlasts updates and serves every plugin that declares the server. */
export function signInSecret({
  spec,
  id,
  layer,
  plugin,
}: Pick<Effective<RemoteServer>, 'spec' | 'id' | 'layer' | 'plugin'>): string {
  // The user may name one address twice, for two accounts; one placeholder may stand for two addresses.
  if (layer !== 'bundle' || !plugin) return signInOf(serverOwner(id), spec)
  const isShared = sharesServers(plugin) && !spec.url.includes('${')
  return isShared ? sharedSignIn(spec) : signInOf(`${plugin.owner}/${spec.name}`, spec)
}

export function sharedSignIn(spec: RemoteServer): string {
  return signInOf(SHARED, spec)
}

function signInOf(owner: string, { url, oauth }: RemoteServer): string {
  return `sign-in/${owner}/${sha256(`${url} ${oauth?.clientId ?? ''}`).slice(0, 16)}`
}

/** For a plugin's value or sign-in, `ownerOf` its record. */
export function ownerOfSecret(secret: string): string {
  return secret.split('/')[1] ?? ''
}

/** Whether it is one of this owner's values or sign-ins. */
export function isOwnedBy(owner: string, secret: string): boolean {
  return secret.startsWith(optionSecret(owner, '')) || secret.startsWith(`sign-in/${owner}/`)
}

export function isSharedSignIn(secret: string): boolean {
  return isOwnedBy(SHARED, secret)
}
