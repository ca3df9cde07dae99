import type { Command } from '@commander-js/extra-typings'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'

export function register(program: Command): void {
  program
    .command('doctor')
    .description('find, and with --fix repair, what is wrong with plugins, agents and settings')
    .option('--fix', 'make the repairs; nothing is enabled or approved')
    .addHelpText('after', examples('doctor', 'doctor --fix'))
    .action(async ({ fix }, command) => {
      const { runDoctor } = await import('../../services/doctor/run-doctor')
      const { showDoctorReport } = await import('../output/doctor')
      const { withProgress } = await import('../output/progress')
      const report = await withProgress((task) => runDoctor(currentHome(), { fix }, task))
      // A report is a success whatever it finds; a repair that leaves a fault is not.
      const left = fix && report.findings.find(({ fixed }) => !fixed)
      const error = left && (left.failure ?? { code: left.code, message: left.message, hint: left.hint })
      const { chooseWorkspace } = await import('../../gateway/workspace')
      const { listProblems } = await import('../../services/diagnostics/problems')
      const problems = await listProblems(currentHome(), {
        findings: report.findings,
        project: chooseWorkspace(process.cwd()),
      })
      print(command, { ...report, problems, error }, showDoctorReport)
      if (error) process.exitCode = 1
    })
}
