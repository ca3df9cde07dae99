import type { Task } from '../../../shared/views/common'
import type { DoctorReport, Finding } from '../../../shared/views/doctor'
import { attempt, describeError } from '../../base'
import type { Home } from '../../store'
import { outdatedAgents } from './agents-check'
import type { Check, Mended } from './check'
import { httpAlias, missingConfig } from './config-check'
import { damagedFiles, unlistedPlugins } from './index-checks'
import { leftovers } from './leftovers-check'
import { damagedNames } from './names-check'
import { lostFiles, staleRecords } from './plugin-checks'

// In this order, since each looks at what the ones before it have mended.
const CHECKS: Check<unknown>[] = [
  missingConfig,
  httpAlias,
  damagedFiles,
  unlistedPlugins,
  damagedNames,
  staleRecords,
  lostFiles,
  leftovers,
  outdatedAgents,
]

interface DoctorOptions {
  fix?: boolean
  /** Ids of the findings to repair; by default, all. */
  only?: string[]
  /** The versions and folders whose files need not be read again. Those that are found whole are added. */
  seenWhole?: Set<string>
}

/** Reports what is wrong with the store, the config and the agents' copies, and with `fix` repairs it. It never enables anything. */
export async function runDoctor(
  home: Home,
  { fix, only, seenWhole }: DoctorOptions = {},
  task: Task = {},
): Promise<DoctorReport> {
  const findings: Finding[] = []
  for (const check of CHECKS) {
    task.signal?.throwIfAborted()
    const found = await attempt(() => check.find(home, seenWhole))
    if ('error' in found) {
      // A file that cannot be read stops several checks, and is reported once.
      const error = describeError(found.error)
      const isKnown = findings.some(({ message }) => message === error.message)
      if (!isKnown) findings.push({ id: error.code, severity: 'error', ...error, fixed: false })
      continue
    }
    const chosen = found.value.filter(
      ({ finding: { id, repair } }) => fix && repair && (only?.includes(id) ?? true),
    )
    const mended =
      chosen.length > 0
        ? await check.mend(
            home,
            chosen.map(({ subject }) => subject),
            task,
          )
        : []
    findings.push(
      ...found.value.map((fault) => ({ ...fault.finding, ...resultOf(mended[chosen.indexOf(fault)]) })),
    )
  }

  return { healthy: findings.every(({ fixed }) => fixed), findings }
}

function resultOf(mended?: Mended): Pick<Finding, 'fixed' | 'outcome' | 'failure'> {
  if (!mended) return { fixed: false }
  return 'error' in mended
    ? { fixed: false, failure: describeError(mended.error) }
    : { fixed: true, outcome: mended.value ?? undefined }
}
