import { isDeepStrictEqual } from 'node:util'
import { mapStrings, startsLauncher } from '../../agents'
import { isObject } from '../../base'
import type { WrittenSetting } from '../ledger'

export const settingId = ({ path, item }: Pick<WrittenSetting, 'path' | 'item'>): string =>
  `${path.join('\0')}\0${item ?? ''}`

/** Whether the ledger has the setting with the value that is wanted now. The file itself is not looked at. */
export const isAsWritten = (wanted: WrittenSetting, written?: WrittenSetting): boolean =>
  !!written && (wanted.value === written.value || isDeepStrictEqual(wanted.value, written.value))

export function keyName({ path, item }: Pick<WrittenSetting, 'path' | 'item'>): string {
  return item === undefined ? path.join('.') : path[0] === 'lines' ? item : `${path.join('.')}: ${item}`
}

/** Whether the file, which has `current` at the setting's path, has what the setting asks for. */
export function isInPlace({ item, starts, value }: WrittenSetting, current: unknown): boolean {
  if (item !== undefined) return Array.isArray(current) && current.includes(item)
  return starts ? startsLauncher(current, starts) : holds(current, value)
}

/**
 * Whether we may change or remove what the file has at the setting's path. A key that we added is ours
 * whatever it holds now. The gateway's entry, and a key that was the user's, are ours only while they are as
 * we wrote them.
 */
export function isStillOurs(written: WrittenSetting, current: unknown): boolean {
  const { starts, borrowed, former } = written
  return starts || borrowed || former !== undefined ? isInPlace(written, current) : current !== undefined
}

/** Whether `current` has all of `value`. Keys that others have added to a table do not count. */
function holds(current: unknown, value: unknown): boolean {
  if (!isObject(current) || !isObject(value)) return isDeepStrictEqual(asJson(current), value)
  return Object.entries(value).every(([key, member]) => holds(current[key], member))
}

/** A copy that the ledger can store: TOML's dates and big integers become plain JSON. */
export const asJson = (value: unknown): unknown => mapStrings({ value }).value
