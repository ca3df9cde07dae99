import { statSync } from 'node:fs'
import type { Finding } from '../../../shared/views/doctor'
import type { Home } from '../../store'

/** The index as it was when doctor last found nothing. */
let healthyIndex: string | undefined
let seenWhole = new Set<string>()

/**
 * Doctor reads every installed file, which is too much to do after each change. So a healthy store is taken
 * to stay so until a plugin comes or goes, and a version's files until `doubtStore` is called.
 */
export async function storeFindings(home: Home): Promise<Finding[]> {
  const index = `${home.index} ${statSync(home.index, { throwIfNoEntry: false })?.mtimeMs}`
  if (index === healthyIndex) return []
  const { runDoctor } = await import('../doctor/run-doctor')
  const { findings, healthy } = await runDoctor(home, { seenWhole })
  healthyIndex = healthy ? index : undefined
  return findings
}

export function doubtStore(): void {
  healthyIndex = undefined
  seenWhole = new Set()
}
