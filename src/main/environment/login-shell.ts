import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { storedFile, type Home } from '../store'

// An app started from the desktop, or a gateway started by an agent, lacks what the user's profile sets.

/** What may be kept on disk of the login shell's environment: no value but PATH. */
interface ShellFacts {
  askedAt: number
  path: string
  names: string[]
}

/** How long an answer is trusted when it lacks what is wanted, and when it has it. */
export const MISS_MS = 60_000
export const HIT_MS = 3_600_000

const PROFILES =
  '.profile .bash_profile .bashrc .zshenv .zprofile .zshrc .login .tcshrc .config/fish/config.fish'.split(' ')

const factsFile = storedFile({
  path: (home: Home) => join(home.dir, 'cache', 'login-shell.json'),
  version: 1,
  cache: true,
  schema: z.object({ askedAt: z.number(), path: z.string(), names: z.array(z.string()) }),
})

/** Long enough for all the look-ups of one launch to share an answer. */
const SHARED_MS = 2000

let latest: { dir: string; answer: Promise<Record<string, string>>; answeredAt: number } | undefined

/** Runs the login shell, unless this process has an answer that is younger than `maxAgeMs`. */
export function loginShellValues(home: Home, maxAgeMs = SHARED_MS): Promise<Record<string, string>> {
  if (latest?.dir === home.dir && Date.now() - latest.answeredAt < maxAgeMs) return latest.answer
  const answer = askAndRemember(home).finally(() => (asking.answeredAt = Date.now()))
  const asking = { dir: home.dir, answer, answeredAt: Infinity }
  latest = asking
  return answer
}

/** As remembered, unless that is older than `maxAgeMs`, or than a profile. */
export async function loginShellFacts(home: Home, maxAgeMs: number): Promise<ShellFacts> {
  const known = factsFile(home).readIfWhole()
  const isFresh =
    known && Math.abs(Date.now() - known.askedAt) < maxAgeMs && !hasProfileChanged(known.askedAt)
  return isFresh ? known : factsOf(await loginShellValues(home))
}

function hasProfileChanged(since: number): boolean {
  return PROFILES.some((name) => {
    try {
      return (statSync(join(homedir(), name), { throwIfNoEntry: false })?.ctimeMs ?? 0) > since
    } catch {
      return false
    }
  })
}

async function askAndRemember(home: Home): Promise<Record<string, string>> {
  const { askLoginShell } = await import('./ask-login-shell')
  const values = await askLoginShell()
  try {
    factsFile(home).write(factsOf(values))
  } catch {
    // With a read-only state folder it is asked each time.
  }
  return values
}

function factsOf(values: Record<string, string>): ShellFacts {
  const names = Object.keys(values).filter((name) => values[name])
  return { askedAt: Date.now(), path: values.PATH ?? '', names }
}
