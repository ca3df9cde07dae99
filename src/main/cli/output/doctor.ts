import type { DoctorReport, Finding } from '../../../shared/views/doctor'
import type { Problem } from '../../../shared/views/problems'
import { showDiagnostic } from './status'
import { style } from './style'

export function showDoctorReport({ findings, problems }: DoctorReport & { problems: Problem[] }): string {
  const canRepair = findings.some(({ repair, fixed, failure }) => repair && !fixed && !failure)
  const lines = [
    ...findings.filter(({ fixed }) => fixed).flatMap(showFixed),
    ...problems.flatMap((problem) => showProblem(problem, findings)),
    ...(canRepair ? ['', `Repair with ${style.cyan('plugboard doctor --fix')}`] : []),
  ]
  return lines.join('\n') || 'Nothing is wrong with plugins, agents or settings.'
}

function showFixed({ message, outcome }: Finding): string[] {
  return [`${style.green('fixed:')} ${message}`, ...(outcome ? [`  ${outcome}`] : [])]
}

function showProblem(problem: Problem, findings: Finding[]): string[] {
  const { plugin, agent, repair, message } = problem
  const subject = plugin?.id ?? agent?.name
  const failure = findings.find(({ id }) => id === repair?.id)?.failure
  return [
    showDiagnostic(
      subject && !message.includes(subject) ? { ...problem, message: `${subject}: ${message}` } : problem,
    ),
    ...(failure ? [`  Not repaired. ${failure.message} ${style.dim(failure.hint ?? '')}`] : []),
  ]
}
