// Runs before every test file: no test sees the real HOME or the caller's variables.
import { rmSync } from 'node:fs'
import fc from 'fast-check'
import { afterAll } from 'vitest'
import { cleanEnvironment, makeTempFolder } from './environment'

const userHome = makeTempFolder()
const kept = /^(VITEST|NODE_ENV$|PLUGBOARD_(CORPUS|LANGUAGE_SERVERS|TEST_CACHE)$)/
const environment = cleanEnvironment(userHome)
for (const name of Object.keys(process.env)) if (!kept.test(name)) delete process.env[name]
Object.assign(process.env, environment)

fc.configureGlobal({ seed: 20270102 })

afterAll(() => rmSync(userHome, { recursive: true, force: true }))
