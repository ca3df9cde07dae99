import { isObject, parseJson, PlugboardError, readText, type JsonObject } from '../../base'
import type { TreeNode } from './tree'

export type File = Pick<TreeNode, 'path' | 'location' | 'fault'>

export function textIn({ fault, location, path }: File, maxBytes: number): string {
  if (fault) throw fault
  return readText(location, maxBytes, path)
}

export function objectIn(file: File, maxBytes: number): JsonObject {
  return parseObject(textIn(file, maxBytes), file.path)
}

export function parseObject(text: string, path: string, parse = parseJson): JsonObject {
  const value = parse(text, path)
  if (isObject(value)) return value
  throw new PlugboardError('invalid-json', `${path} should hold a JSON object.`)
}
