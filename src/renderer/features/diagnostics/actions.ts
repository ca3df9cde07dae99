import { counted } from '../../../shared/labels'
import { restartVerdict } from '../../../shared/verdicts'
import { act, actFor } from '../../bridge/act'
import { useProject } from '../../places/project'
import { toast, toastError, toastVerdict } from '../../ui/toasts'

export async function copyReport(): Promise<void> {
  const report = await actFor('diagnostics.report', { project: useProject.getState().project })
  if (report && (await act('desktop.copy', { text: report.value }))) {
    toast('The report is on the clipboard, with secrets hidden.')
  }
}

export async function restartGateways(): Promise<void> {
  const result = await actFor('gateway.restart')
  if (result) toastVerdict(restartVerdict(result.value))
}

export function checkAgain(): Promise<boolean> {
  return act('diagnostics.doubt')
}

/** Takes the ids of doctor's findings. */
export async function repair(only: string[]): Promise<void> {
  const findings = (await actFor('diagnostics.repair', { only }))?.value.findings ?? []
  const tried = findings.filter(({ id }) => only.includes(id))
  const fixed = tried.filter(({ fixed }) => fixed)
  const outcomes = fixed.flatMap(({ outcome }) => outcome ?? [])
  for (const { failure } of tried) if (failure) toastError(failure)
  if (fixed.length > 0) toast([`Made ${counted(fixed.length, 'repair')}.`, ...outcomes].join(' '))
}
