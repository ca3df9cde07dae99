import { restartVerdict } from '../../../shared/verdicts'
import { act, actFor } from '../../bridge/act'
import { toast, toastVerdict } from '../../ui/toasts'

export async function copyReport(): Promise<void> {
  const report = await actFor('diagnostics.report')
  if (report && (await act('desktop.copy', { text: report.value }))) {
    toast('The report is on the clipboard, with secrets hidden.')
  }
}

export async function restartGateways(): Promise<void> {
  const result = await actFor('gateway.restart')
  if (result) toastVerdict(restartVerdict(result.value))
}
