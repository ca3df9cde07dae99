import type { Diagnostic } from 'vscode-languageserver-protocol'
import { PlugboardError } from '../../base/errors'
import type { Document } from './documents'
import type { LspSession } from './session'

export const TSSERVER_REQUEST = 'typescript.tsserverRequest'

interface TsLocation {
  line: number
  offset: number
}

interface TsDiagnostic {
  start: TsLocation
  end: TsLocation
  text: string
  code?: number
  category: string
}

/** What typescript-language-server pushes comes in parts, names no version, and does not come at all while a file stays clean. */
export async function askTsserver(
  session: LspSession,
  { uri }: Document,
  signal?: AbortSignal,
): Promise<Diagnostic[]> {
  const ask = (check: string): Promise<{ body?: TsDiagnostic[] } | null> =>
    session.request(
      'workspace/executeCommand',
      { command: TSSERVER_REQUEST, arguments: [check, { file: uri }] },
      signal,
    )
  const replies = await Promise.all([ask('syntacticDiagnosticsSync'), ask('semanticDiagnosticsSync')])
  const position = ({ line, offset }: TsLocation) => ({ line: line - 1, character: offset - 1 })
  return replies
    .flatMap((reply) => {
      if (!reply?.body) throw new PlugboardError('server-error', `${session.name} did not check the file.`)
      return reply.body
    })
    .map(({ start, end, text, code, category }) => ({
      range: { start: position(start), end: position(end) },
      message: text,
      severity: category === 'error' ? 1 : 2,
      source: 'typescript',
      code,
    }))
}
