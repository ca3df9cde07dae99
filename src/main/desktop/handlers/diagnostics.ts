import { readAllLogs } from '../../services/diagnostics/all-logs'
import { listProblems } from '../../services/diagnostics/problems'
import { readActivity } from '../../services/logs'
import type { Handlers } from './context'

const MOST_EVENTS = 1000

const doctor = () => import('../../services/doctor/run-doctor')

export const handlers: Handlers<'diagnostics'> = {
  'diagnostics.problems': (_, { home }) => listProblems(home),
  'diagnostics.check': async (_, { home, task }) => (await doctor()).runDoctor(home, { fix: false }, task),
  'diagnostics.repair': async ({ only }, { home, task }) =>
    (await doctor()).runDoctor(home, { fix: true, only }, task),
  'diagnostics.activity': (_, { home }) => readActivity(home, { limit: MOST_EVENTS }),
  'diagnostics.logs': (_, { home }) => readAllLogs(home),
  'diagnostics.report': async (_, { home }) =>
    (await import('../../services/diagnostics/report')).diagnosticsReport(home),
}
