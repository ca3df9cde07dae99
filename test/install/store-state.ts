import { cpSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setPluginEnabled } from '../../src/main/services/plugins/switches'
import { bundleOf } from '../../src/main/settings/bundle-of'
import { readSetup } from '../../src/main/settings/read-setup'
import { editConfig } from '../../src/main/store/edit-config'
import { alteredFiles } from '../../src/main/store/fingerprints'
import { dataFolder, ownerOf } from '../../src/main/store/home'
import { readFingerprints } from '../../src/main/store/versions'
import { writeFiles } from '../support/environment'
import { pluginFiles, withServer } from '../support/plugins'
import { installNow, skillText, updateNow } from './support'

/** All that a user or a gateway can see of the store. */
export function stateOf(home) {
  return readSetup(home).plugins.map((plugin) => ({
    id: plugin.id,
    enabled: plugin.enabled,
    options: { ...plugin.entry.options },
    approved: plugin.record.current.approved,
    previous: plugin.record.previous?.key,
    text: skillText(plugin),
    skills: bundleOf(home, plugin).skills.length,
    altered: alteredFiles(plugin.root, readFingerprints(home, plugin.id, plugin.record.current.key)),
    hasData: existsSync(join(dataFolder(home, ownerOf(plugin.record)), 'notes')),
    hasAddedFile: existsSync(join(plugin.root, 'state/graph')),
  }))
}

/** A store whose `kit` is switched off and has an update waiting, and the commands that change it. */
export async function storeWithHistory(machine) {
  const publish = (text, files = {}) => machine.folder('kit', pluginFiles('kit', { text, files }))
  await installNow(machine, machine.folder('bystander', pluginFiles('bystander')))
  await installNow(machine, publish('one'))
  publish('two')
  writeFiles((await updateNow(machine)).root, { 'state/graph': 'Mine' })
  await setPluginEnabled(machine.home, 'kit', false)
  await editConfig(machine.home, () => [[['plugins', 'entries', 'kit', 'options'], { region: 'eu' }]])
  writeFiles(dataFolder(machine.home, 'kit'), { notes: 'Mine' })
  publish('three', withServer({ command: 'node' }))

  const on = machine.folder('on', pluginFiles('on'))
  const off = machine.folder('off', pluginFiles('off', { manifest: { defaultEnabled: false } }))
  const saved = join(machine.dir, 'saved')
  cpSync(machine.home.dir, saved, { recursive: true })
  return {
    saved,
    commands: {
      install: ['plugins', 'install', on, off],
      update: ['plugins', 'update', 'kit'],
      replace: [
        'plugins',
        'install',
        machine.folder('other', pluginFiles('kit', { text: 'other' })),
        '--force',
      ],
      uninstall: ['plugins', 'uninstall', 'kit', '--purge'],
    },
    restore() {
      rmSync(machine.home.dir, { recursive: true })
      cpSync(saved, machine.home.dir, { recursive: true })
    },
  }
}
