import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '../base'
import { mergeValues } from './merge-values'
import type { Effective } from './model'

const WHAT_TO_RUN = ['command', 'url', 'httpUrl', 'serverUrl']

/** An entry that says nothing of what to run can only change a server that is already there. */
export const isAmendment = (entry: JsonObject): boolean => !WHAT_TO_RUN.some((key) => key in entry)

/** Whether every word of its entry is a publisher's, and so no secret. */
export const isAsPublished = ({ layer, amendedBy }: Effective<unknown>): boolean =>
  layer === 'bundle' && !amendedBy

/** The server with the fields that `entry` sets. Maps, such as `env` and `headers`, merge key by key. */
export function amended<Spec extends { name: string }>(
  spec: Spec,
  entry: JsonObject,
  readEntry: (name: string, entry: JsonObject) => Spec,
): Spec {
  const { command, url, transport, extensionToLanguage } = spec as JsonObject
  const required = { command, url, type: transport, extensionToLanguage }
  // A field has many spellings, so what the entry sets shows only by reading it.
  const blank: JsonObject = readEntry(spec.name, required)
  const changes = Object.entries(readEntry(spec.name, { ...required, ...entry })).filter(
    ([key, value]) => key in entry || !isDeepStrictEqual(value, blank[key]),
  )
  const layers = [spec, Object.fromEntries(changes)].map((values) => ({ source: '', values }))
  return mergeValues(layers).settings as Spec
}
