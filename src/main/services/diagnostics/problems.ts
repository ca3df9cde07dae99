import type { Finding } from '../../../shared/views/doctor'
import type { Problem } from '../../../shared/views/problems'
import { toDiagnostic } from '../../base'
import {
  knownProjects,
  projectRootOf,
  readSetup,
  readWorkspaceSettings,
  workspaceSettingsFile,
  type Setup,
} from '../../settings'
import type { Home } from '../../store'
import { listAgents } from '../agents/list'
import { gatewayStatus } from '../gateway/status'
import { problemsOfOwnServers, problemsOfPlugins } from './component-problems'
import { storeFindings } from './store-findings'

interface Scope {
  /** Without one, the projects that agents are working in are looked at, and the settings files of the rest. */
  project?: string
  /** What doctor found, where it has just run. */
  findings?: Finding[]
}

/** Everything that is wrong, errors first: the one list of the window, the report and `doctor`. */
export async function listProblems(home: Home, { project, findings }: Scope = {}): Promise<Problem[]> {
  const found = (findings ?? (await storeFindings(home))).filter(({ fixed }) => !fixed)
  const others = await problemsInUse(home, project).catch((error: unknown): Problem[] => [
    toDiagnostic(error),
  ])
  // Doctor's account of a fault has the repair.
  const isFound = ({ code, plugin }: Problem): boolean =>
    found.some((finding) => finding.code === code && finding.plugin === plugin?.id)
  const rank = ({ severity }: Problem): number => (severity === 'error' ? 0 : 1)
  return [...found.map(fromFinding), ...others.filter((problem) => !isFound(problem))].sort(
    (a, b) => rank(a) - rank(b),
  )
}

function fromFinding({ id, plugin, repair, severity, code, message, path, hint }: Finding): Problem {
  return {
    severity,
    code,
    message,
    path,
    ...(repair ? { repair: { id, label: repair } } : { hint }),
    ...(plugin && { plugin: { id: plugin, name: plugin } }),
  }
}

async function problemsInUse(home: Home, project?: string): Promise<Problem[]> {
  const shared = readSetup(home)
  const { gateways } = gatewayStatus(home)
  const folders = project ? [project] : [...new Set(gateways.flatMap(({ workspace }) => workspace ?? []))]
  const projects = folders.map((folder) => readProject(shared, folder))
  const setup = (project && projects[0]?.setup) || shared
  return [
    ...shared.diagnostics,
    ...projects.flatMap(({ problems }) => problems),
    ...(project ? [] : unreadableSettings(shared, projects)),
    ...problemsOfAgents(home),
    ...(await problemsOfOwnServers(setup)),
    ...(await problemsOfPlugins(setup)),
  ]
}

function readProject({ home }: Setup, project: string): { setup?: Setup; problems: Problem[] } {
  try {
    const setup = readSetup(home, project)
    const own = setup.diagnostics.filter(({ path }) => path !== home.config)
    return { setup, problems: own.map((diagnostic) => ({ ...diagnostic, project })) }
  } catch (error) {
    return { problems: [settingsFault(error, project)] }
  }
}

/** A project's settings that cannot be read will stop the next agent that starts there. */
function unreadableSettings({ home, config }: Setup, seen: { problems: Problem[] }[]): Problem[] {
  const reported = new Set(
    seen.flatMap(({ problems }) => problems.map(({ project }) => projectRootOf(config, project!))),
  )
  return knownProjects(home, config)
    .filter((project) => !reported.has(project))
    .flatMap((project) => {
      try {
        readWorkspaceSettings(home, project)
        return []
      } catch (error) {
        return settingsFault(error, project)
      }
    })
}

function settingsFault(error: unknown, project: string): Problem {
  return { ...toDiagnostic(error, workspaceSettingsFile(project)), project }
}

function problemsOfAgents(home: Home): Problem[] {
  return listAgents(home).agents.flatMap(({ id, name, configFile, problem, diagnostics }) => {
    // A file that cannot be read is the cause of whatever else is wrong.
    const faults = problem ? [{ severity: 'error' as const, ...problem, path: configFile }] : diagnostics
    return faults.map((fault) => ({ ...fault, agent: { id, name } }))
  })
}
