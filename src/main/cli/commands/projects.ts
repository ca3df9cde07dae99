import type { Command } from '@commander-js/extra-typings'
import type { ProjectView } from '../../../shared/views/projects'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'
import { style } from '../output/style'
import { table } from '../output/table'

const service = () => import('../../services/projects')

export function register(program: Command): void {
  const projects = program
    .command('projects')
    .description('see which plugins you switched on or off in which project')

  projects
    .command('list', { isDefault: true })
    .description('list the projects where agents have run, or where you chose plugins')
    .addHelpText('after', examples('projects list'))
    .action(async (_, command) => {
      print(command, { projects: (await service()).listProjects(currentHome()) }, (result) =>
        showProjects(result.projects),
      )
    })

  projects
    .command('move')
    .description('take the choices of a project along to its new folder')
    .argument('<old>')
    .argument('<new>')
    .addHelpText('after', examples('projects move ~/shop ~/work/shop'))
    .action(async (from, to, _, command) => {
      const { listProjects, moveProject } = await service()
      await moveProject(currentHome(), from, to)
      print(command, { projects: listProjects(currentHome()) }, (result) => showProjects(result.projects))
    })

  projects
    .command('reset')
    .description('drop your choices of plugins in a project, so that it has those that are on everywhere')
    .argument('[dir]', "the project's folder", '.')
    .option('--plugin <id...>', 'only the choice of these')
    .addHelpText('after', examples('projects reset', 'projects reset ~/shop --plugin hookify'))
    .action(async (folder, { plugin }, command) => {
      const { listProjects, moveProject, setEnabledInProject } = await service()
      const home = currentHome()
      if (plugin) await setEnabledInProject(home, plugin, undefined, folder)
      else await moveProject(home, folder)
      print(command, { projects: listProjects(home) }, (result) => showProjects(result.projects))
    })
}

function showProjects(projects: ProjectView[]): string {
  if (projects.length === 0) return 'No projects yet. Try `plugboard plugins enable ID --project` in one.'
  const rows = projects.map(({ root, exists, plugins, denied }) => [
    root + (exists ? '' : style.yellow(' (gone)')),
    ...[true, false].map((state) =>
      Object.keys(plugins)
        .filter((id) => plugins[id] === state)
        .join(', '),
    ),
    denied.join(', '),
  ])
  return table(rows, { header: ['PROJECT', 'ON', 'OFF', 'TOOLS DENIED'] })
}
