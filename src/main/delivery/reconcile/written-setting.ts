import { isDeepStrictEqual } from 'node:util'
import { mapStrings, startsLauncher } from '../../agents'
import { isObject } from '../../base'
import type { WrittenSetting } from '../ledger'

export const settingId = ({ path, item }: Pick<WrittenSetting, 'path' | 'item'>): string =>
  `${path.join('\0')}\0${item ?? ''}`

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

/** A key that bears our name is ours whatever it holds. Any other is only while it holds what we put there. */
export function isStillOurs(written: WrittenSetting, current: unknown): boolean {
  const { starts, borrowed, former } = written
  return starts || borrowed || former !== undefined ? isInPlace(written, current) : current !== undefined
}

/** A table may hold more than we put there. */
function holds(current: unknown, value: unknown): boolean {
  if (!isObject(current) || !isObject(value)) return isDeepStrictEqual(asJson(current), value)
  return Object.entries(value).every(([key, member]) => holds(current[key], member))
}

export const asJson = (value: unknown): unknown => mapStrings({ value }).value
