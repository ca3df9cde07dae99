// Sorts the keys that recipients should have by file, and edits the files where those differ from the ledger.
import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { editedText, readDocument, saveDocument, valueIn, type Language, type Setting } from '../../agents'
import { describeError, localPath, portablePath, remembered } from '../../base'
import type { Home } from '../../store'
import type { Ledger, WrittenSetting } from '../ledger'
import type { MadeFolders } from './made-folders'
import { assertMayEdit, isInGoneProject } from './project-files'
import { syncSettings, type SettingsOutcome } from './sync-settings'
import { isAsWritten, settingId } from './written-setting'

/**
 * The settings that each recipient should have. A recipient that is not in the map loses all of its settings.
 */
export type WantedSettings = Map<string, Setting[] | 'unchanged'>

export interface SettingsChange {
  file: string
  syntax: Language
  wanted: WrittenSetting[]
  added: WrittenSetting[]
  removed: WrittenSetting[]
  project?: string
}

export function syncFiles(
  home: Home,
  ledger: Ledger,
  madeFolders: MadeFolders,
  settings: WantedSettings,
  afresh: string[],
): Map<string, SettingsOutcome> {
  const outcomes = new Map<string, SettingsOutcome>()
  for (const change of fileChanges(ledger, settings, afresh)) {
    const { file, wanted, added, removed, project } = change
    const key = portablePath(file)
    try {
      if (wanted.length > 0) madeFolders.willMake(dirname(file))
      const outcome = syncSettings(
        home,
        change,
        existsSync(file) ? ledger.files[key] : undefined,
        wanted,
        afresh,
      )
      if (outcome.record) ledger.files[key] = { ...outcome.record, project }
      else delete ledger.files[key]
      outcomes.set(file, outcome)
    } catch (error) {
      for (const recipient of new Set([...added, ...removed].map((setting) => setting.recipient))) {
        const isStale = !!project || !!ledger.files[key]?.settings.length
        ledger.faults.push({ recipient, path: key, ...describeError(error), isStale })
      }
    }
    madeFolders.prune(dirname(file))
  }
  return outcomes
}

export function fileChanges(
  ledger: Ledger,
  settings: WantedSettings,
  afresh: string[] = [],
): SettingsChange[] {
  const files = new Map<string, { syntax: Language; wanted: Map<string, WrittenSetting>; project?: string }>()
  for (const [key, edited] of Object.entries(ledger.files)) {
    if (isInGoneProject(edited)) continue
    const { syntax, settings: written, project } = edited
    const kept = written.filter(({ recipient }) => settings.get(recipient) === 'unchanged')
    files.set(localPath(key), {
      syntax,
      project,
      wanted: new Map(kept.map((setting) => [settingId(setting), setting])),
    })
  }
  for (const [recipient, list] of settings) {
    for (const setting of list === 'unchanged' ? [] : list) {
      if (!mayEdit(ledger, recipient, setting)) continue
      const { file, syntax, project, path, value, item, starts, borrowed } = setting
      const target = remembered(files, file, () => ({ syntax, wanted: new Map(), project: undefined }))
      target.wanted.set(settingId(setting), { path, value, item, starts, borrowed, recipient })
      target.project ??= project && portablePath(project.root)
    }
  }
  return [...files].flatMap(([file, { syntax, wanted, project }]) => {
    const written = new Map(
      ledger.files[portablePath(file)]?.settings.map((setting) => [settingId(setting), setting]),
    )
    // `git clean` takes our files in a project away.
    const isGone = !!project && !existsSync(file)
    const added: WrittenSetting[] = []
    wanted.forEach((setting, id) => {
      if (isGone || !isAsWritten(setting, written.get(id)) || afresh.includes(setting.recipient))
        added.push(setting)
      written.delete(id)
    })
    const removed = [...written.values()]
    return added.length + removed.length > 0
      ? { file, syntax, wanted: [...wanted.values()], added, removed, project }
      : []
  })
}

function mayEdit(ledger: Ledger, recipient: string, setting: Setting): boolean {
  try {
    assertMayEdit(ledger, setting)
    return true
  } catch (error) {
    const path = portablePath(setting.file)
    if (!ledger.faults.some((fault) => fault.path === path))
      ledger.faults.push({ recipient, path, ...describeError(error), isStale: true })
    return false
  }
}

/**
 * Removes an agent's own records of the plugins that we have taken back, which it would otherwise report as
 * missing.
 */
export function removeTraces(
  home: Home,
  recipient: string,
  traces: Setting[],
  { onlyOutdated = false } = {},
): void {
  for (const { file, syntax } of new Map(traces.map((trace) => [trace.file, trace])).values()) {
    try {
      const document = readDocument(file, syntax)
      const isCurrent = ({ path, value = {} }: Setting): boolean =>
        Object.entries(value as object).every(([key, held]) => valueIn(document, [...path, key]) === held)
      const present = traces.filter(
        (trace) =>
          trace.file === file &&
          valueIn(document, trace.path) !== undefined &&
          !(onlyOutdated && isCurrent(trace)),
      )
      if (present.length === 0) continue
      const text = editedText(
        document,
        present.map(({ path }) => [path, undefined]),
      )
      saveDocument(document, text, join(home.dir, 'agents', recipient, 'before-last-edit', basename(file)))
    } catch {
      // The file is the agent's own business, and a note too many does no harm.
    }
  }
}
