#!/usr/bin/env node
import { runWithCodeCache } from './code-cache'

// Under Electron, a plugin's .asar file would otherwise pass for a folder.
process.noAsar = true

runWithCodeCache(import.meta.dirname, './main.cjs', process.argv[3] === 'serve' ? 'gateway' : 'command')
