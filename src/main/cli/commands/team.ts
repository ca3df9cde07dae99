import type { Command } from '@commander-js/extra-typings'
import { counted } from '../../../shared/labels'
import { TEAM_FILE_NAME } from '../../../shared/views/team'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'
import { showDiagnostic } from '../output/status'
import { PROJECT_OPTION, projectFolder } from '../project-option'

export function register(program: Command): void {
  program
    .command('export')
    .description('write plugins, switches, tool names and policy to a file to share; it holds no secrets')
    .argument('[file]', 'where to write it', TEAM_FILE_NAME)
    .option(...PROJECT_OPTION)
    .addHelpText('after', examples('export', 'export tools/agents.json', 'export --project'))
    .action(async (file, { project }, command) => {
      const { exportSetup } = await import('../../services/team/export')
      print(command, await exportSetup(currentHome(), file, await projectFolder(project)), (result) =>
        [
          `Wrote ${counted(result.plugins.length, 'plugin')} to ${result.file}.`,
          ...result.diagnostics.map(showDiagnostic),
        ].join('\n'),
      )
    })

  program
    .command('sync')
    .description('reproduce an exported set-up on this machine')
    .argument('[file]', 'what `plugboard export` wrote', TEAM_FILE_NAME)
    .option('--check', 'change nothing, and exit with 1 where this machine differs')
    .option('--dry-run', 'fetch and show the review, and change nothing')
    .option(
      '--prune',
      'also uninstall the plugins that the file does not list, or switch them off in the project',
    )
    .option(...PROJECT_OPTION)
    .option(
      '-y, --yes',
      'approve what its plugins run and let its policy and tool names replace yours, without asking',
    )
    .addHelpText('after', examples('sync', 'sync tools/agents.json --yes', 'sync --project', 'sync --check'))
    .action(async (file, { check, prune, project, ...options }, command) => {
      const actions = await import('../agents/sync')
      await (check ? actions.check : actions.sync)(
        command,
        { file, prune, project: await projectFolder(project) },
        options,
      )
    })
}
