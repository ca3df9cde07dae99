import * as z from 'zod/mini'
import type { ActivityEvent, LogLine } from '../views/activity'
import type { DoctorReport } from '../views/doctor'
import type { Problem } from '../views/problems'
import { project, takes, takesNothing } from './call'

export const diagnosticsCalls = {
  'diagnostics.problems': takes({ project }).returns<Problem[]>(),
  /** Makes the next list of problems look at every installed file again. */
  'diagnostics.doubt': takesNothing().returns(),
  'diagnostics.repair': takes({ only: z.array(z.string()) }).returns<DoctorReport>(),
  'diagnostics.activity': takesNothing().returns<ActivityEvent[]>(),
  /** The logs of all servers and hook packs as one, oldest line first. */
  'diagnostics.logs': takesNothing().returns<(LogLine & { writer: string })[]>(),
  'diagnostics.report': takes({ project }).returns<string>(),
}
