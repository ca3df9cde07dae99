import { act, actFor } from '../../bridge/act'
import { toast } from '../../ui/toasts'

export async function copyReport(): Promise<void> {
  const report = await actFor('diagnostics.report')
  if (report && (await act('desktop.copy', { text: report.value }))) {
    toast('The report is on the clipboard, with secrets hidden.')
  }
}

export async function restartGateways(): Promise<void> {
  if (await act('gateway.restart')) toast('The gateway restarted. Agents stay connected.')
}
