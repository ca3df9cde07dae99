import type { Task } from '../../../shared/views/common'
import type { Finding } from '../../../shared/views/doctor'
import { attempt, type Outcome } from '../../base'
import type { Home } from '../../store'

export interface Defect<Subject> {
  finding: Omit<Finding, 'fixed'>
  /** What the repair works on. */
  subject: Subject
}

/** What the user should know about a repair that was made, if anything. */
export type Mended = Outcome<string | void>

/** One kind of fault. `mend` gets the subjects of the findings that name a repair, and answers for each. */
export interface Check<Subject> {
  find(home: Home, seenWhole?: Set<string>): Defect<Subject>[] | Promise<Defect<Subject>[]>
  mend(home: Home, subjects: Subject[], task: Task): Promise<Mended[]>
}

/** For a repair that mends all of its subjects or none. */
export function together<Subject>(
  repair: (home: Home, subjects: Subject[]) => Promise<string | void>,
): Check<Subject>['mend'] {
  return async (home, subjects) => {
    const outcome = await attempt(() => repair(home, subjects))
    return subjects.map(() => outcome)
  }
}
