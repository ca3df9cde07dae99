#!/usr/bin/env node
import { runWithCodeCache } from '../base'

// Under Electron, a plugin's .asar file would otherwise pass for a folder.
process.noAsar = true

const [group, command] = process.argv.slice(2)
runWithCodeCache(
  import.meta.dirname,
  group === 'gateway' && command === 'serve' ? './gateway.cjs' : './main.cjs',
)
