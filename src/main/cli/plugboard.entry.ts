#!/usr/bin/env node
import { runWithCodeCache } from './code-cache'

runWithCodeCache(import.meta.dirname, './main.cjs', process.argv[3] === 'serve' ? 'gateway' : 'command')
