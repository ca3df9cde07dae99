// Brings our keys in one of an agent's files into step, and touches nothing else in it.
import { basename, join } from 'node:path'
import {
  bodyOf,
  editedText,
  readDocument,
  readExactly,
  saveDocument,
  tableAt,
  untilSaved,
  valueIn,
  wrongShape,
  type Language,
  type SettingsDocument,
} from '../../agents'
import { changedValue, foldEdits, isObject, sha256, type JsonEdit } from '../../base'
import type { Home } from '../../store'
import type { EditedFile, WrittenSetting } from '../ledger'
import { asJson, isAsWritten, isInPlace, isStillOurs, settingId } from './written-setting'

export interface SettingsOutcome {
  /** Undefined where nothing of ours is left in the file. */
  record?: EditedFile
  /** The file is as it was before we first edited it. */
  isRestored?: boolean
  /** Set where the file was written. */
  isChanged?: boolean
  backup?: string
}

/**
 * A key is written when what we want of it changes. One that the user or the agent has changed since is
 * left so, but for the recipients in `afresh`.
 */
export function syncSettings(
  home: Home,
  { file, syntax }: { file: string; syntax: Language },
  before: EditedFile | undefined,
  wanted: WrittenSetting[],
  afresh: string[] = [],
): SettingsOutcome {
  return untilSaved(file, () => {
    const document = readDocument(file, syntax)
    const isUntouched = document.text !== undefined && before?.hashAfter === sha256(document.text)
    const { edits, settings, madeTables, hasAdopted } = planEdits(document, before, wanted, afresh)
    const isNew = before?.isNew ?? document.text === undefined
    const record: EditedFile = { ...before, syntax, settings, madeTables, isNew }
    if (edits.length === 0) return { record: wanted.length > 0 ? record : undefined }

    const original = wanted.length === 0 && isUntouched ? originalOf(home, before) : undefined
    const edited = original ?? { text: editedText(document, edits) }
    const isBlank =
      wanted.length === 0 && isNew && /^\s*(\{\s*\})?\s*$/.test(bodyOf({ syntax, text: edited.text }))
    const text = isBlank ? undefined : edited.text
    const step = wanted.length === 0 ? 'disconnect' : before ? 'last-edit' : 'connect'
    const { recipient } = wanted[0] ?? before!.settings[0]!
    const name = wanted.concat(before?.settings ?? []).some(({ starts }) => starts)
      ? basename(file)
      : `${sha256(file).slice(0, 6)}-${basename(file)}`
    const backup = `agents/${recipient}/before-${step}/${name}`
    if (!saveDocument(document, text, join(home.dir, backup))) return undefined

    const saved = {
      isChanged: true,
      backup: document.text === undefined ? undefined : join(home.dir, backup),
    }
    if (wanted.length === 0) return { ...saved, isRestored: !!original }
    if (!before && document.text !== undefined)
      Object.assign(record, { backup, hashBefore: sha256(document.text) })
    record.hashAfter = (before ? isUntouched : true) && !hasAdopted ? sha256(text!) : undefined
    return { ...saved, record }
  })
}

/**
 * The file as it was before our first edit, with no text if we created it. Undefined if the backup is lost or
 * altered.
 */
function originalOf(home: Home, { isNew, backup, hashBefore }: EditedFile): { text?: string } | undefined {
  if (isNew) return {}
  const text = backup === undefined ? undefined : readExactly(join(home.dir, backup))
  return text !== undefined && sha256(text) === hashBefore ? { text } : undefined
}

/**
 * The edits that write the wanted settings and take back the others, and what the ledger should then say.
 * `hasAdopted` means that a wanted value was there already, so the backup holds it too and must not be put
 * back.
 */
function planEdits(
  document: SettingsDocument,
  before: EditedFile | undefined,
  wanted: WrittenSetting[],
  afresh: string[],
): Pick<EditedFile, 'settings' | 'madeTables'> & { edits: JsonEdit[]; hasAdopted: boolean } {
  const stale = new Map(before?.settings.map((setting) => [settingId(setting), setting]))
  const made = new Map(before?.madeTables.map((path) => [settingId({ path }), path]))
  const edits = new Map<string, JsonEdit>()
  const set = (path: string[], value: unknown): void => void edits.set(settingId({ path }), [path, value])
  const listAt = (path: string[]): unknown[] => {
    const list = edits.get(settingId({ path }))?.[1] ?? valueIn(document, path) ?? []
    if (!Array.isArray(list)) throw wrongShape(document.file, `"${path.join('.')}"`, 'a list')
    return list
  }
  let hasAdopted = false

  const settings = wanted.map((setting): WrittenSetting => {
    const { path, item, value } = setting
    const written = stale.get(settingId(setting))
    stale.delete(settingId(setting))
    if (isAsWritten(setting, written) && !afresh.includes(setting.recipient)) return written!

    const current = valueIn(document, path)
    for (let depth = path.length - Number(item === undefined); depth > 0; depth--) {
      const table = path.slice(0, depth)
      if (valueIn(document, table) === undefined) made.set(settingId({ path: table }), table)
    }
    if (item !== undefined) {
      if (listAt(path).includes(item)) return written ?? { ...setting, former: true }
      set(path, [...listAt(path), item])
      return setting
    }
    if (isInPlace(setting, current)) {
      hasAdopted ||= !written
      return { ...setting, former: written ? written.former : setting.borrowed ? asJson(current) : undefined }
    }
    const wasOurs = written && isStillOurs(written, current)
    set(path, wasOurs && isObject(current) && isObject(value) ? { ...current, ...value } : value)
    return { ...setting, former: wasOurs || current === undefined ? written?.former : asJson(current) }
  })

  for (const written of stale.values()) {
    const { path, item, former } = written
    const current = valueIn(document, path)
    if (item === undefined ? !isStillOurs(written, current) : former || !listAt(path).includes(item)) continue
    set(path, item === undefined ? former : listAt(path).filter((other) => other !== item))
  }

  const emptied = emptiedTables(document, [...edits.values()], [...made.values()])
  const isBelow = (table: string[], path: readonly string[]): boolean =>
    table.every((key, at) => path[at] === key)
  const remains = (path: readonly string[]): boolean => !emptied.some((table) => isBelow(table, path))
  const outermost = emptied.filter((path) => remains(path.slice(0, -1)))
  return {
    edits: [
      ...[...edits.values()].filter(([path]) => remains(path)),
      ...outermost.map((path): JsonEdit => [path, undefined]),
    ],
    settings,
    madeTables: [...made.values()].filter(remains),
    hasAdopted,
  }
}

/** The tables and lists that we made and that the edits leave empty. */
function emptiedTables(document: SettingsDocument, edits: JsonEdit[], made: string[][]): string[][] {
  let { value } = document
  const apply = (more: JsonEdit[]): void =>
    void (value = changedValue(value, foldEdits(more)) as typeof value)
  apply(edits)
  return made
    .toSorted((a, b) => b.length - a.length)
    .filter((path) => {
      const held = tableAt({ file: document.file, value }, path.slice(0, -1))?.[path.at(-1)!]
      if (!held || typeof held !== 'object' || Object.keys(held).length > 0) return false
      apply([[path, undefined]])
      return true
    })
}
