import { doubtStore, listProblems, readActivity, readAllLogs } from '../../services'
import { watched } from '../watch'
import type { Handlers } from './context'

const MOST_EVENTS = 1000

const doctor = () => import('../../services/doctor/run-doctor')

export const handlers: Handlers<'diagnostics'> = {
  'diagnostics.problems': ({ project }, { home, send }) =>
    listProblems(home, { project: watched(project, send) }),
  'diagnostics.doubt': doubtStore,
  'diagnostics.repair': async ({ only }, { home, task }) =>
    (await doctor()).runDoctor(home, { fix: true, only }, task),
  'diagnostics.activity': (_, { home }) => readActivity(home, { limit: MOST_EVENTS }),
  'diagnostics.logs': (_, { home }) => readAllLogs(home),
  'diagnostics.report': async ({ project }, { home }) =>
    (await import('../../services/diagnostics/report')).diagnosticsReport(home, project),
}
