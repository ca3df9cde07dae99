import { existsSync } from 'node:fs'
import type { Change } from '../../../shared/views/agents'
import { localPath, own } from '../../base'
import { CATALOGUE, type Ledger } from '../ledger'
import type { Inputs, WantedParcel } from './delivery'
import { recipientsOf } from './reconcile'
import { fileChanges, type WantedSettings } from './sync-files'
import { keyName } from './written-setting'

/** Each folder that reconciling would make or remove, and each key that it would change. It writes nothing. */
export function previewChanges(ledger: Ledger, inputs: Inputs): Change[] {
  const folders = new Set<string>()
  const settings: WantedSettings = new Map()
  for (const [recipient, deliveryFor] of recipientsOf(ledger)) {
    const delivery = deliveryFor(inputs)
    const { catalogue, settings: keys } = delivery.register(() => true)
    const parcels = new Map<string, WantedParcel>([
      ...delivery.parcels,
      ...(catalogue ? [[CATALOGUE, catalogue] as const] : []),
    ])
    settings.set(recipient, keys)
    for (const [id, parcel] of parcels) {
      const known = own(ledger.parcels[recipient], id)
      for (const folder of known?.key === parcel.key ? known.folders.map(localPath) : foldersOf(parcel))
        folders.add(folder)
    }
  }
  const written = new Set(
    Object.values(ledger.parcels).flatMap((parcels) =>
      Object.values(parcels).flatMap((parcel) => parcel.folders.map(localPath)),
    ),
  )
  return [
    ...fileChanges(ledger, settings).map(({ file, added, removed }): Change => ({
      action: existsSync(file) ? 'edit-file' : 'create-file',
      path: file,
      keys: [...added, ...removed].map(keyName),
    })),
    ...[...folders]
      .filter((path) => !written.has(path))
      .map((path): Change => ({ action: 'create-folder', path })),
    ...[...written]
      .filter((path) => !folders.has(path))
      .map((path): Change => ({ action: 'remove-folder', path })),
  ]
}

function foldersOf(parcel: WantedParcel): Iterable<string> {
  try {
    return parcel.pack().folders.keys()
  } catch {
    // Nothing of it will be written, and reconciling says why.
    return []
  }
}
