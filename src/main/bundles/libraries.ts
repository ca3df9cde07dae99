/* eslint-disable @typescript-eslint/no-require-imports -- few bundles need these, and reading is synchronous */
import type Picomatch from 'picomatch'
import type * as Toml from 'smol-toml'
import type * as Yaml from 'yaml'

let yaml: typeof Yaml | undefined

export const loadYaml = (): typeof Yaml => (yaml ??= require('yaml') as typeof Yaml)
export const loadPicomatch = (): typeof Picomatch => require('picomatch') as typeof Picomatch
export const loadToml = (): typeof Toml => require('smol-toml') as typeof Toml
